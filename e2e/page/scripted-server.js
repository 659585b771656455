// An MCP server that runs the script in its first argument once the session is open.
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const log = (data, level = 'info') => send({ method: 'notifications/message', params: { level, data } });

/** Resolves when the test has created the file. */
async function cue(file) {
  while (!existsSync(file)) await sleep(10);
}

const { script } = await import(pathToFileURL(process.argv[2]));

createInterface({ input: process.stdin })
  .on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    if (method === 'initialize') {
      const serverInfo = { name: 'scripted', version: '1.0.0' };
      const capabilities = { tools: {}, logging: {} };
      send({ id, result: { protocolVersion: params.protocolVersion, capabilities, serverInfo } });
    } else if (method === 'tools/list') {
      send({
        id,
        result: { tools: [{ name: 'forecast', description: '東京の天気', inputSchema: { type: 'object' } }] },
      });
      script({ send, log, cue });
    }
  })
  .on('close', () => process.exit(0));
