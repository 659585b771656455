import fc from 'fast-check';
import { test } from 'vitest';
import {
  answer,
  failure,
  initialize,
  json,
  line,
  notification,
  request,
  result,
  welcome,
  withHeader,
} from './story.ts';

/** `FUZZ_SECONDS=60 FUZZ_SEED=7` turns each property test into a fuzzer. */
export function holds(title: string, property: fc.IRawProperty<unknown[]>) {
  const { FUZZ_SECONDS, FUZZ_SEED = 1 } = process.env;
  const limitMs = Number(FUZZ_SECONDS ?? 60) * 1000;
  const options = { numRuns: FUZZ_SECONDS ? 1e9 : 200, seed: Number(FUZZ_SEED), interruptAfterTimeLimit: limitMs };
  test(title, () => fc.assert(property, options), 2 * limitMs);
}

const id = fc.oneof(fc.nat(3), fc.constantFrom('1', null, 2 ** 60));
const value = fc.jsonValue({ maxDepth: 2 });
const method = fc.constantFrom(
  'initialize',
  'server/discover',
  'tools/list',
  'tools/call',
  'ping',
  'roots/list',
  'notifications/message',
  'notifications/cancelled',
  'notifications/progress',
  '__proto__',
);

const message = fc.oneof(
  fc.constantFrom(initialize(), welcome(), answer(), notification('notifications/initialized')),
  fc.tuple(id, method, value).map((parts) => request(...parts)),
  fc.tuple(method, value).map((parts) => notification(...parts)),
  fc.tuple(id, value).map((parts) => result(...parts)),
  fc
    .tuple(id, value)
    .map(([known, tool]) => result(known, { tools: [tool, { name: 'a', inputSchema: tool, outputSchema: tool }] })),
  fc
    .tuple(id, fc.constantFrom(-32_601, -32_022, 'x'), value)
    .map(([known, code, data]) => failure(known, code, 'No', data)),
);

/** Text that has confused a framer before. */
export const debris = fc.oneof(
  fc.constantFrom(
    '{',
    '}',
    '[',
    '"',
    '\\',
    '{"id":1,',
    '{"jsonrpc":',
    '\r',
    '\0',
    '\ufeff',
    '\udcff\udcfe',
    '\udce6',
    '晴れ',
    '😀',
    '\u001b[0m',
    'NaN',
    'Content-Length: 5',
    '(y/n) ',
    'Error: A_B is missing',
  ),
  fc.string({ maxLength: 8 }),
);

const piece = fc.oneof(
  { weight: 4, arbitrary: message.map(line) },
  { weight: 3, arbitrary: fc.constantFrom('\n', '\r\n') },
  { weight: 3, arbitrary: debris },
  message.map(json),
  message.map((sent) => withHeader(sent)),
  message.map((sent) => line([sent, sent])),
  message.map((sent) => `${JSON.stringify(sent, null, 1)}\n`),
  fc.tuple(message.map(line), fc.nat(80), debris, fc.boolean()).map(([text, at, intruder, isWhole]) => {
    const characters = Array.from(text);
    return characters.slice(0, at).join('') + (isWhole ? intruder + characters.slice(at).join('') : '');
  }),
);

/** Turns of a conversation, each some text on one stream. */
export const turns = fc.array(
  fc.record({
    stream: fc.constantFrom('stdout', 'stdout', 'stdout', 'stdin', 'stdin', 'stderr'),
    text: fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join('')),
  }),
  { maxLength: 10 },
);

export const cutSizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 6 });

/** In pieces of these sizes, over and over. */
export function cut(bytes: Uint8Array, sizes: number[]): Uint8Array[] {
  const pieces = [];
  for (let at = 0; at < bytes.length; at += pieces.at(-1).length)
    pieces.push(bytes.subarray(at, at + sizes[pieces.length % sizes.length]));
  return pieces;
}
