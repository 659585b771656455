import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { demoFile, REPOSITORY } from './support/paths.ts';
import { expect, test } from './support/test.ts';

function sdkClientOf(demo: string) {
  const args = [demoFile(demo)];
  const transport = new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' });
  const client = new Client({ name: 'test', version: '1.0.0' });
  const errors: Error[] = [];
  // oxlint-disable-next-line unicorn/prefer-add-event-listener -- the SDK has only this property
  client.onerror = (error) => errors.push(error);
  return { client, transport, errors };
}

for (const demo of ['healthy', 'stray']) {
  test(`the SDK's client can use the ${demo} demo`, async () => {
    const { client, transport, errors } = sdkClientOf(demo);
    await client.connect(transport);
    const result = await client.callTool({ name: 'get_forecast', arguments: { city: 'Sapporo' } });
    await client.close();
    expect(result.content).toEqual([{ type: 'text', text: expect.stringContaining('札幌') }]);
    expect(errors).toHaveLength(demo === 'stray' ? 1 : 0);
  });
}

test("the SDK's client hangs on the glued demo", async () => {
  const { client, transport, errors } = sdkClientOf('glued');
  let isSettled = false;
  const connecting = client.connect(transport).finally(() => (isSettled = true));

  // The reply has come and gone, and the server goes on to answer a later request, yet the client still waits.
  await expect.poll(() => errors.map(({ message }) => message)).toEqual([expect.stringContaining('started{')]);
  await client.ping();
  expect(isSettled).toBe(false);

  await Promise.all([expect(connecting).rejects.toThrow('Connection closed'), client.close()]);
});

test('the dotenv demo needs nothing outside the built folder', async ({ sandbox }) => {
  cpSync(join(REPOSITORY, 'dist'), sandbox.path('dist'), { recursive: true });
  sandbox.write('package.json', '{ "type": "module" }');
  await sandbox.spawn([process.execPath, 'dist/demo-dotenv.js']).waitFor(/injected env/);
});
