import { once } from 'node:events';
import { statSync } from 'node:fs';
import fc from 'fast-check';
import { isRunning } from '../support/is-running.ts';
import { STDIOSCOPE } from '../support/paths.ts';
import { expect, test } from '../support/test.ts';
import { demoEntry } from './demo.ts';
import { recorded } from '../support/recorded.ts';
import { askForecast, SDK_VERSIONS } from './sdk-clients.ts';

const tap = (script: string, ...flags: string[]) => ['tap', ...flags, '--', process.execPath, '-e', script];
const ECHO = 'process.stdin.pipe(process.stdout); process.stdin.pipe(process.stderr)';
const STAY = 'setInterval(() => {}, 1000);';
const FLOOD = '(function more() { process.stdout.write("x".repeat(65535) + "\\n", more) })()';

function tapped(id: string, home: string, ...flags: string[]) {
  const { command, args } = demoEntry(id);
  return { command, args: [STDIOSCOPE, 'tap', '--home', home, ...flags, '--', command, ...args] };
}

for (const version of SDK_VERSIONS) {
  test(`SDK ${version} uses a server through the tap`, async ({ sandbox }) => {
    const { forecast, errors } = await askForecast(version, tapped('healthy', sandbox.dataFolder));
    expect(forecast).toContain('札幌');
    expect(errors).toEqual([]);
    const { report } = await sandbox.check(sandbox.captures());
    expect(report.findings).toEqual([]);
  });

  for (const [demo, rule] of [
    ['glued', 'glued-text'],
    ['concatenated', 'concatenated-messages'],
    ['dotenv', 'stray-text'],
  ] as const) {
    test(`SDK ${version} uses the ${demo} demo through the shield`, async ({ sandbox }) => {
      const { forecast, errors } = await askForecast(version, tapped(demo, sandbox.dataFolder, '--shield'));
      expect(forecast).toContain('札幌');
      expect(errors).toEqual([]);
      const { report } = await sandbox.check(sandbox.captures());
      expect(report.verdict.rule).toBe(rule);
    });
  }
}

test('forwards identical bytes, whatever they are and however they are cut', async ({ sandbox }) => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 200 }),
    fc.string({ unit: 'binary' }).map((text) => Buffer.from(text)),
    fc
      .constantFrom('\n', '\r\n', '\0', '\ufeff', '\u001b[2K', '"\\', '{"jsonrpc":"2.0"}')
      .map((text) => Buffer.from(text)),
    fc.nat(200_000).map((size) => Buffer.alloc(size, '晴れ')),
  );
  const property = fc.asyncProperty(fc.array(piece, { minLength: 4, maxLength: 16 }), async (pieces) => {
    const child = sandbox.start(tap(ECHO, '--out', 'any.jsonl'));
    let size = 0;
    for (const bytes of pieces) {
      child.process.stdin.write(bytes);
      size += bytes.length;
      // Waiting for the echo makes each piece a chunk of its own.
      while (child.bytes('stdout').length < size) await once(child.process.stdout, 'data');
    }
    child.process.stdin.end();
    await child.finished;
    const { bytes } = recorded(sandbox.path('any.jsonl'));
    const copies = [child.bytes('stdout'), child.bytes('stderr'), bytes('stdin'), bytes('stdout'), bytes('stderr')];
    return copies.every((copy) => copy.equals(Buffer.concat(pieces)));
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test("records the version of the server's runtime", async ({ sandbox }) => {
  await sandbox.run(tap(''));
  const runtime = { event: 'runtime', name: 'node', version: process.versions.node };
  expect(recorded(sandbox.captures()[0]).events).toContainEqual(expect.objectContaining(runtime));
});

test('--out never replaces a file that is not a capture', async ({ sandbox }) => {
  sandbox.write('server.js', 'mine');
  const outcome = await sandbox.run(tap(ECHO, '--out', 'server.js'), { input: 'hello' });
  expect(outcome).toMatchObject({ stdout: 'hello', stderr: expect.stringContaining('not a capture') });
  expect(sandbox.read('server.js')).toBe('mine');
});

test('delivers everything to a slow host before it exits with the status of the server', async ({ sandbox }) => {
  const child = sandbox.start(tap('process.stdout.write("x".repeat(4e6), () => process.exit(7))'));
  child.process.stdout.on('data', () => {
    child.process.stdout.pause();
    setTimeout(() => child.process.stdout.resume(), 20);
  });
  const { status, stdout } = await child.finished;
  expect([status, stdout.length]).toEqual([7, 4e6]);
});

test('a host that does not read holds the server back', async ({ sandbox }) => {
  sandbox.start(tap(FLOOD)).process.stdout.pause();
  // A tick is recorded only once the streams have fallen silent.
  await expect
    .poll(() =>
      sandbox
        .captures()
        .map((file) => sandbox.read(file).slice(-99))
        .join(),
    )
    .toContain('"tick"');
  expect(statSync(sandbox.captures()[0] ?? '').size).toBeLessThan(5e6);
});

test('after kill -9, all that was forwarded is in the capture', async ({ sandbox }) => {
  const child = sandbox.start(tap(FLOOD));
  while (child.bytes('stdout').length < 1e6) await once(child.process.stdout, 'data');
  await child.stop('SIGKILL');
  const { stdout } = await child.finished;
  expect(recorded(sandbox.captures()[0]).bytes('stdout').length).toBeGreaterThanOrEqual(stdout.length);
});

test('does not wait for a process that the server left behind', async ({ sandbox }) => {
  const script = `const left = child_process.spawn(process.execPath, ['-e', '${STAY}'], { stdio: 'inherit' });
    console.log(left.pid); left.unref()`;
  const { status, stdout } = await sandbox.run(tap(script));
  process.kill(Number(stdout));
  expect(status).toBe(0);
});

test.describe('on POSIX', () => {
  test.skip(process.platform === 'win32');

  test('a signal reaches the server, which may handle it', async ({ sandbox }) => {
    const child = sandbox.start(tap(`${STAY} process.on('SIGTERM', () => process.exit(3)); console.log('ready')`));
    await child.waitFor(/ready/);
    await child.stop('SIGTERM');
    expect((await child.finished).status).toBe(3);
    expect(recorded(sandbox.captures()[0]).events).toContainEqual(expect.objectContaining({ signal: 'SIGTERM' }));
  });

  for (const signal of ['SIGTERM', 'SIGKILL', 'SIGPIPE', 'SIGUSR1']) {
    test(`dies of ${signal} when the server does`, async ({ sandbox }) => {
      const outcome = await sandbox.run(['tap', 'sh', '-c', `kill -${signal.slice(3)} $$`]);
      expect(outcome).toMatchObject({ signal, stderr: '' });
    });
  }

  test('the host sees the server close its stdout', async ({ sandbox }) => {
    const child = sandbox.start(['tap', 'sh', '-c', 'exec >&-; read line; echo "$line" >&2']);
    await once(child.process.stdout, 'end');
    child.process.stdin.end('still here\n');
    expect((await child.finished).stderr).toBe('still here\n');
  });

  test('the server sees the host stop reading', async ({ sandbox }) => {
    const child = sandbox.start(['tap', 'yes']);
    await child.waitFor(/y/);
    child.process.stdout.destroy();
    expect((await child.finished).status).not.toBe(0);
  });

  test('a server that ignores a polite request is killed with the tap', async ({ sandbox }) => {
    const script = `${STAY} process.on('SIGTERM', () => console.log('no')); console.log(process.pid)`;
    const child = sandbox.start(tap(script));
    const [pid] = await child.waitFor(/\d+(?=\n)/);
    child.process.kill('SIGTERM');
    await child.waitFor(/no/);
    await child.stop('SIGKILL');
    await expect.poll(() => isRunning(Number(pid))).toBe(false);
  });

  test('traffic flows when the disk fills', async ({ sandbox }) => {
    const limited = ['sh', '-c', 'trap "" XFSZ; ulimit -f 64; exec "$@"', 'sh', ...sandbox.command];
    const child = sandbox.spawn([...limited, 'tap', 'cat']);
    child.process.stdin.end('x'.repeat(1e6));
    const { stdout, stderr } = await child.finished;
    expect([stdout.length, stderr]).toEqual([1e6, expect.stringContaining('not recording: EFBIG')]);
    expect(recorded(sandbox.captures()[0]).events.at(-1).event).toBe('gap');
  });
});

test('traffic flows past the size cap, and the gap is marked', async ({ sandbox }) => {
  const input = 'x'.repeat(1e6);
  const { stdout, stderr } = await sandbox.run(tap('process.stdin.pipe(process.stdout)', '--max-bytes=9000'), {
    input,
  });
  expect([stdout.length, stderr]).toEqual([1e6, expect.stringContaining('limit of 9000 bytes')]);
  expect(recorded(sandbox.captures()[0]).events.at(-1).event).toBe('gap');
});

test('traffic flows when no capture can be created', async ({ sandbox }) => {
  const outcome = await sandbox.run(tap(ECHO, '--home', sandbox.write('a-file', '')), { input: 'hello' });
  expect(outcome).toMatchObject({ status: 0, stdout: 'hello', stderr: expect.stringContaining('not recording') });
});

test('records and says why a server did not start', async ({ sandbox }) => {
  const outcome = await sandbox.start(['tap', '--', 'no-such-program']).finished;
  expect(outcome).toMatchObject({ status: 127, stdout: '', stderr: expect.stringContaining('was not found') });
  expect((await sandbox.check(sandbox.captures())).report.verdict.rule).toBe('command-not-found');
});

test('records the name of a variable that the host expanded into an argument', async ({ sandbox }) => {
  await sandbox.run([...tap('', '--env=KEY'), 'key=open-sesame'], { env: { KEY: 'open-sesame' } });
  const [file = ''] = sandbox.captures();
  expect(recorded(file).header.args.at(-1)).toBe('key=${KEY}');
  expect(sandbox.read(file)).not.toContain('open-sesame');
});

test('a wrong call is explained on stderr', async ({ sandbox }) => {
  for (const args of [[], ['--sheild', 'node'], ['--max-bytes', '2GB', 'node']]) {
    expect(await sandbox.run(['tap', ...args])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('tap: '),
    });
  }
});
