import { expect, test } from 'vitest';
import { brief, share, shareFile, type Step } from '../testing/share.ts';

test.each([
  [['--api-key', 'two words', '--port', '8080'], '--api-key ‹credential› --port 8080'],
  [['--password=a"b c'], '--password=‹credential›'],
  [
    ['run', '-e', 'WORKSPACE=acme', '-e', 'PORT=8080', '-e', 'API_KEY'],
    'run -e WORKSPACE=‹environment› -e PORT=8080 -e API_KEY',
  ],
  [['-u', 'bob:tiger', '-p', '80:80'], '-u bob:‹credential› -p 80:80'],
  [['--header', 'Authorization: Bearer tiger'], '--header Authorization: Bearer ‹credential›'],
  [['--config', '{"apiKey":"tiger","debug":true}'], '--config {"apiKey":"‹credential›","debug":true}'],
  [['main.js', '0f3a9c1b22d4e5f60718'], 'main.js ‹credential›'],
  [['-y', '@scope/server-v2@1.2.3', '--token', '${TOKEN}'], '-y @scope/server-v2@1.2.3 --token ${TOKEN}'],
])('the arguments %j', async (args, expected) => {
  const { header } = await share([], { header: { args } });
  expect(brief(header?.args.join(' ') ?? '')).toBe(expected);
});

test('what the header gives away is known in the streams', async () => {
  const header = { args: ['--token', 'tiger'], cwd: '/Users/hanako/app', path: '/Users/hanako/bin:/bin' };
  const shared = await share([['stderr', 'hanako sent tiger\n']], { header });
  expect(brief(shared.stderr)).toBe('‹user› sent ‹credential›\n');
  expect(shared.file).not.toContain('hanako');
});

test('a source location stays, and its text only when content is kept', async () => {
  const snippet = { firstLine: 1, lines: ['const password = "tiger";', 'console.log("started");'] };
  const frame = { file: '/home/hanako/index.js', line: 2, snippet };
  const steps: Step[] = [
    ['stdout', 'started\n'],
    { event: 'source', finding: 'stray-text', source: { ...frame, caller: frame } },
  ];
  const bare = { file: '/home/REDACTED-user-1/index.js', line: 2 };
  expect((await share(steps)).report?.verdict?.source).toEqual({ ...bare, caller: bare });
  const { report } = await share(steps, { mode: 'keep-content' });
  expect(report?.verdict?.source?.snippet?.lines.map(brief)).toEqual([
    'const password = "‹credential›";',
    'console.log("started");',
  ]);
});

test('a finding whose evidence is removed travels as an event, through any number of exports', async () => {
  const once = await share([['stderr', 'ok\nconnecting to postgres://app:tiger-lily@db\n']]);
  for (const { report, stderr } of [once, await shareFile(once.bytes)]) {
    const { rule, line, offset = 0, length = 0 } = report?.verdict ?? {};
    expect([rule, line, stderr.slice(offset, offset + length)]).toEqual([
      'secret-in-output',
      2,
      'REDACTED-credential-1',
    ]);
  }
});
