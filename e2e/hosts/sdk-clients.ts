import { Client as Client2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as Transport2 } from '@modelcontextprotocol/client/stdio';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as Transport1 } from '@modelcontextprotocol/sdk/client/stdio.js';

const SDKS = {
  '1.x': { Client: Client1, Transport: Transport1 },
  '2.x': { Client: Client2, Transport: Transport2 },
};

export const SDK_VERSIONS = ['1.x', '2.x'] as const;

export interface Entry {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/** Plays the host: starts an entry with a real SDK client, asks for a forecast and shuts down. */
export async function askForecast(version: keyof typeof SDKS, entry: Entry) {
  const { Client, Transport } = SDKS[version];
  const transport = new Transport({ ...entry, stderr: 'pipe' });
  const client = new Client({ name: 'test-host', version: '1.0.0' });
  const errors: Error[] = [];
  let stderr = '';
  transport.stderr?.on('data', (chunk) => (stderr += chunk));
  // oxlint-disable-next-line unicorn/prefer-add-event-listener -- the SDK has only this property
  client.onerror = (error) => errors.push(error);
  try {
    await client.connect(transport);
    await client.listTools();
    const { content } = await client.callTool({ name: 'get_forecast', arguments: { city: 'Sapporo' } });
    return { forecast: JSON.stringify(content), errors, stderr: () => stderr };
  } finally {
    await client.close();
  }
}
