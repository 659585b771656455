// server.js [STRAY_LINES]: an MCP server without the SDK, so that a measurement is not mostly the server's own time.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const send = (message) => writeFileSync(1, `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const log = (data) => send({ method: 'notifications/message', params: { level: 'info', data } });

const tools = {
  echo: ({ text }) => text,
  /** Writes a burst each time that the file `go` appears. Its last line says when it began. */
  async bursts({ count }) {
    for (let burst = 1; ; burst++) {
      while (!existsSync('go')) await sleep(5);
      rmSync('go');
      const began = Date.now();
      for (let index = 1; index < count; index++) log(`観測 ${index} of ${count}: sunny, then cloudy`);
      log(`burst ${burst} began ${began}.`);
      writeFileSync('took-ms', String(Date.now() - began));
    }
  },
};

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {}, logging: {} },
    serverInfo: { name: 'bench', version: '1.0.0' },
  }),
  ping: () => ({}),
  'tools/list': () => ({ tools: Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' } })) }),
  'tools/call': async (params) => ({ content: [{ type: 'text', text: await tools[params.name](params.arguments) }] }),
};

for (let line = 0; line < Number(process.argv[2]); line++) writeFileSync(1, `観測 ${line}: sunny, then cloudy\n`);

for await (const line of createInterface({ input: process.stdin }).on('close', () => process.exit())) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) send({ id, result: await methods[method](params) });
}
