import type { Sandbox } from '../support/sandbox.ts';

const SDK = import.meta.resolve('@modelcontextprotocol/sdk/server/mcp.js');
const TRANSPORT = import.meta.resolve('@modelcontextprotocol/sdk/server/stdio.js');
const ZOD = import.meta.resolve('zod');

export const GLUE = `process.stdout.write('started');`;

/** The source of a server on the real SDK, with `extra` run before it connects. Its tool notes each call in `orders.txt`. */
const shopSource = (extra = ''): string => `
import { appendFileSync, writeFileSync } from 'node:fs';
import { McpServer } from '${SDK}';
import { StdioServerTransport } from '${TRANSPORT}';
import { z } from '${ZOD}';

const server = new McpServer({ name: 'shop', version: '1.0.0' });
server.registerTool('order', { inputSchema: { item: z.string() } }, ({ item }) => {
  appendFileSync('orders.txt', item + '\\n');
  return { content: [{ type: 'text', text: item + 'を注文しました' }] };
});
${extra}
await server.connect(new StdioServerTransport());
`;

/** Writes the server, and gives the command line that starts it. */
export function shop(sandbox: Sandbox, extra = '', name = 'shop.mjs'): string[] {
  sandbox.write(name, shopSource(extra));
  return [process.execPath, name];
}

/** Records a session in which tea is ordered, and forgets the order. Gives the capture's file. */
export async function recordOrder(sandbox: Sandbox, extra = '', flags: string[] = []): Promise<string> {
  const { report } = await sandbox.check([
    '--no-rerun',
    '--call',
    'order={"item":"tea"}',
    ...flags,
    '--',
    ...shop(sandbox, extra),
  ]);
  sandbox.write('orders.txt', '');
  return report.capture;
}
