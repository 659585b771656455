// server.js FAULT [SIZE]: a server that does one terrible thing when it is asked for its tools.
import { spawn } from 'node:child_process';
import { createCipheriv } from 'node:crypto';
import { createInterface } from 'node:readline';

const [fault, size] = [process.argv[2], Number(process.argv[3])];
const write = (bytes) => new Promise((resolve) => process.stdout.write(bytes, resolve));
const reply = (id, result) => write(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${result}}\n`);
const notify = (data) =>
  write(`{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":${data}}}\n`);
const NO_TOOLS = '{"tools":[]}';

/** Starts a process that shares our pipes, ignores a polite request to stop, and would run for minutes. */
function leaveGrandchild() {
  const script = 'process.on("SIGTERM", () => {}); setTimeout(() => {}, 300_000)';
  const grandchild = spawn(process.execPath, ['-e', script], { stdio: 'inherit' });
  grandchild.unref();
  console.error(`pid ${grandchild.pid}`);
}

const faults = {
  /** Counts for ever, also when nobody is left to read it. */
  counts(id) {
    leaveGrandchild();
    process.stdout.on('error', () => {});
    let count = 0;
    setInterval(() => void notify(++count), 5);
    return reply(id, NO_TOOLS);
  },
  async killed() {
    await write('{"jsonrpc":"2.0","id":');
    process.kill(process.pid, 'SIGKILL');
  },
  'leaves-grandchild'(id) {
    leaveGrandchild();
    return reply(id, NO_TOOLS);
  },
  'crashes-leaving-grandchild'() {
    leaveGrandchild();
    throw new Error('the database is gone');
  },
  async chatters(id) {
    for (let count = 1; count <= size; count++) await notify(count);
    await reply(id, NO_TOOLS);
  },
  async 'endless-line'() {
    const megabyte = Buffer.alloc(1e6, 'no newline ');
    for (let written = 0; written < size; written += megabyte.length) await write(megabyte);
    process.exit();
  },
  async nests(id) {
    const schema = `${'{"type":"object","properties":{"a":'.repeat(size / 2)}{}${'}}'.repeat(size / 2)}`;
    await notify('['.repeat(size) + ']'.repeat(size));
    await reply(id, `{"tools":[{"name":"deep","inputSchema":${schema}}]}`);
  },
  async noise(id) {
    // A cipher's output is noise that is the same on every run.
    const noise = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(size));
    process.stderr.write(Buffer.concat([noise, Buffer.from('\n')]));
    await write(Buffer.concat([noise, Buffer.from('\n')]));
    await reply(id, NO_TOOLS);
  },
};

console.error(`pid ${process.pid}`);
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === 'tools/list') await faults[fault](id);
  else if (method === 'initialize') {
    const { protocolVersion } = params;
    const serverInfo = { name: fault, version: '1.0.0' };
    await reply(id, JSON.stringify({ protocolVersion, capabilities: { tools: {}, logging: {} }, serverInfo }));
  } else if (id !== undefined) await reply(id, '{}');
}
