import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareCaptures } from './compare.ts';
import { canonicalJson, differences } from './differences.ts';
import { findingCounts, otherChanges } from './summary.ts';
import { type Entry, HOST_HANDSHAKE, INITIALIZE, INITIALIZED, line, recording, welcome } from '../testing/recording.ts';

const compare = (before: readonly Entry[], after: readonly Entry[]) =>
  compareCaptures(recording(before), recording(after));
const summary = (before: readonly Entry[], after: readonly Entry[]) =>
  findingCounts(compare(before, after)).map(({ text }) => text);

const opened = (reply: string): Entry[] => [
  ['stdin', INITIALIZE],
  ['stdout', reply],
  ['stdin', INITIALIZED],
];
const listing = (tools: object[]): Entry[] => [
  ['stdin', line({ id: 1, method: 'tools/list' })],
  ['stdout', line({ id: 1, result: { tools } })],
];
const calling = (id: number, city: string, text: string, noise = ''): Entry[] => [
  ['stdin', line({ id, method: 'tools/call', params: { name: 'forecast', arguments: { city } } })],
  ['stdout', noise + line({ id, result: { content: [{ type: 'text', text }] } })],
];
const tool = (name: string, more = {}) => ({ name, inputSchema: { type: 'object' }, ...more });

const GLUED = opened(`started${welcome()}`);
const STRAY = opened(`started\n${welcome()}`);
const CRASH: Entry[] = [
  ['stdin', INITIALIZE],
  ['stderr', 'SyntaxError: Unexpected token\n'],
  { event: 'exit', code: 1, signal: null },
];
const NOT_FOUND: Entry[] = [{ event: 'spawn-failed', code: 'ENOENT', reason: 'command-missing' }];
const NOISY_CALL = calling(2, 'Tokyo', 'sunny', 'fetching\n');
const SHUTDOWN: Entry[] = [
  { event: 'end', of: 'stdin' },
  { event: 'exit', code: 0, signal: null },
];

describe('findings', () => {
  test.each<[string, readonly Entry[], readonly Entry[], string[]]>([
    ['a fault and its effects are one fix', GLUED, HOST_HANDSHAKE, ['1 fixed']],
    ['the same fault remains', GLUED, GLUED, ['1 remaining']],
    ['one fault gives way to another', GLUED, STRAY, ['1 fixed', '1 new']],
    ['a crash proves no fix', GLUED, CRASH, ['1 new', '1 not retested']],
    ['nor does a failed spawn', CRASH, NOT_FOUND, ['1 new', '1 not retested']],
    ['a command that crashes was found', NOT_FOUND, CRASH, ['1 fixed', '1 new']],
    ['a call that was left out', [...HOST_HANDSHAKE, ...NOISY_CALL], HOST_HANDSHAKE, ['1 not retested']],
    ['also when the fault began earlier', [...STRAY, ...NOISY_CALL], HOST_HANDSHAKE, ['1 not retested']],
    [
      'a call that was repeated',
      [...STRAY, ...NOISY_CALL],
      [...HOST_HANDSHAKE, ...calling(2, 'Tokyo', 'sunny')],
      ['1 fixed'],
    ],
    [
      'a timer that had no time to fire',
      [...HOST_HANDSHAKE, { waitMs: 5000 }, ['stdout', 'alive\n']],
      HOST_HANDSHAKE,
      ['1 not retested'],
    ],
    [
      'a timer that had',
      [...HOST_HANDSHAKE, { waitMs: 5000 }, ['stdout', 'alive\n']],
      [...HOST_HANDSHAKE, { waitMs: 6000 }],
      ['1 fixed'],
    ],
    [
      'a farewell, while the server runs',
      [...HOST_HANDSHAKE, ...SHUTDOWN.toSpliced(1, 0, ['stdout', 'bye\n'])],
      HOST_HANDSHAKE,
      ['1 not retested'],
    ],
    [
      'a farewell, once it has left',
      [...HOST_HANDSHAKE, ...SHUTDOWN.toSpliced(1, 0, ['stdout', 'bye\n'])],
      [...HOST_HANDSHAKE, ...SHUTDOWN],
      ['1 fixed'],
    ],
  ])('%s', (_, before, after, expected) => {
    expect(summary(before, after)).toEqual(expected);
  });

  test('says which call was not repeated', () => {
    const { untested } = compare([...HOST_HANDSHAKE, ...NOISY_CALL], HOST_HANDSHAKE).findings;
    expect(untested[0]?.reason).toBe('It came with `tools/call forecast`, which was not sent this time.');
  });
});

test('the version and the capabilities', () => {
  const after = opened(
    welcome({ serverInfo: { name: 'shop', version: '2' }, capabilities: { tools: {}, logging: {} } }),
  );
  expect(compare(HOST_HANDSHAKE, after).session).toEqual([
    { path: 'server.version', before: '"1"', after: '"2"' },
    { path: 'capabilities.logging', after: '{}' },
  ]);
  expect(compare(HOST_HANDSHAKE, CRASH).session).toEqual([]);
});

describe('lists', () => {
  const before = [...HOST_HANDSHAKE, ...listing([tool('a'), tool('b'), tool('c')])];

  test('are matched by name, in any order', () => {
    const comparison = compare(before, [
      ...HOST_HANDSHAKE,
      ...listing([tool('d'), tool('c', { title: 'C' }), tool('a')]),
    ]);
    expect(comparison.lists).toEqual([
      { list: 'tools', name: 'd', change: 'added', differences: [] },
      { list: 'tools', name: 'c', change: 'changed', differences: [{ path: 'title', after: '"C"' }] },
      { list: 'tools', name: 'b', change: 'removed', differences: [] },
    ]);
    expect(otherChanges(comparison)).toEqual(['1 tool added', '1 tool removed', '1 tool changed']);
  });

  test('one that was not asked for is unknown, and one that is not declared is empty', () => {
    expect(compare(before, HOST_HANDSHAKE).lists).toEqual([]);
    expect(compare(before, opened(welcome({ capabilities: {} }))).lists).toHaveLength(3);
  });
});

describe('replies', () => {
  test('are matched by what was asked, not by id or order', () => {
    const before = [...HOST_HANDSHAKE, ...calling(2, 'Tokyo', 'sunny'), ...calling(3, 'Osaka', 'rain')];
    const after = [...HOST_HANDSHAKE, ...calling(7, 'Osaka', 'rain'), ...calling(8, 'Tokyo', '雪')];
    expect(compare(before, after).replies).toMatchObject({
      compared: 3,
      changed: [
        {
          name: 'tools/call forecast',
          count: 1,
          differences: [{ path: 'content[0].text', before: '"sunny"', after: '"雪"' }],
        },
      ],
    });
  });

  test.each([`started${welcome()}`, `${JSON.stringify(JSON.parse(welcome()), undefined, 2)}\n`])(
    'a damaged one is told apart',
    (reply) => {
      expect(compare(opened(reply), HOST_HANDSHAKE).replies.changed).toMatchObject([
        { name: 'initialize', before: 'lost', after: 'result' },
      ]);
    },
  );
});

test('what an export removed is no difference', () => {
  const session = (text: string, title: string) => [
    ...HOST_HANDSHAKE,
    ...listing([tool('a', { title })]),
    ...calling(2, 'Tokyo', text),
  ];
  const shared = recording(session('REDACTED-content-1', 'of REDACTED-user-2'), { redacted: 'default' });
  expect(otherChanges(compareCaptures(shared, recording(session('sunny', 'of Ann'))))).toEqual([]);
});

test('latency has a trend only past the noise', () => {
  const slow = (waitMs: number): Entry[] => [['stdin', INITIALIZE], { waitMs }, ['stdout', welcome()]];
  expect(compare(slow(1), slow(50)).latency).toEqual([{ name: 'initialize', beforeUs: 3000, afterUs: 52_000 }]);
  expect(compare(slow(100), slow(900)).latency[0]?.trend).toBe('slower');
});

describe('differences', () => {
  test('there are none exactly when two values are equal', () => {
    fc.assert(
      fc.property(fc.jsonValue(), fc.jsonValue(), (a, b) => {
        expect(differences(a, structuredClone(a))).toEqual([]);
        expect(differences(a, b).length === 0).toBe(canonicalJson(a) === canonicalJson(b));
      }),
      { seed: 1 },
    );
  });

  test('a long text is shown where it parts, with no credential and no control character', () => {
    const [found] = differences(`${'a'.repeat(500)} old\u009b`, `${'a'.repeat(500)} ghp_${'Ab3dE6'.repeat(6)}`);
    expect(found).toMatchObject({
      before: expect.stringMatching(/^…a+ old‹U\+009B›"$/),
      after: expect.stringMatching(/^…a+ •••"$/),
    });
  });

  test('depth is no obstacle', () => {
    const deep = (leaf: string) => JSON.parse('['.repeat(20_000) + leaf + ']'.repeat(20_000));
    expect(differences(deep('1'), deep('2'))).toHaveLength(1);
    expect(differences(deep('1'), null)).toEqual([{ path: '', before: 'an array', after: 'null' }]);
  });
});
