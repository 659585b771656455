import fc from 'fast-check';
import { expect } from 'vitest';
import type { Report } from '../report/finding.ts';
import { holds } from '../testing/arbitraries.ts';
import { MODES } from './options.ts';
import { noise, privateKey, shapedSecrets } from './testing/fake-secrets.ts';
import { answer, call, HANDSHAKE, line, share, shareFile, type Step } from '../testing/share.ts';

/** Something private as it is printed, and the part of it that must not be found again. */
interface Plant {
  text: string;
  core: string;
  env?: Record<string, string>;
  args?: string[];
  /** Traffic that makes it user content. */
  before?: Step[];
}

/** Lower-case letters only, so that nothing but its route gives it away. */
const word = (seed: number) => noise(36, seed).replaceAll(/[^a-z]/g, '');
const shaped = (text: string): Plant => ({ text, core: text.slice(-12) });
const within = (template: string) => (core: string) => ({ text: template.replace('§', core), core });
const awkward = (core: string) => `a"\\ ${core}&é東'/`;

const SOURCES: ((core: string, seed: number) => Plant)[] = [
  ...Object.keys(shapedSecrets()).map((name) => (_: string, seed: number) => shaped(shapedSecrets(seed)[name] ?? '')),
  (core, seed) => ({ text: privateKey([noise(64, seed), core]), core }),
  ...['password=§', '{"apiKey":"§"}', 'Authorization: Bearer §', 'https://bob:§@example.com', '--token §'].map(within),
  ...['§@example.com', '/Users/§/app', '/home/§', 'C:\\Users\\§\\app'].map(within),
  (core) => ({ text: core, core, env: { SERVICE_TOKEN: core } }),
  (core) => ({ text: awkward(core), core, env: { WORKSPACE: awkward(core) } }),
  (core) => ({ text: core, core, args: ['--api-key', core] }),
  (core) => ({ text: awkward(core), core, args: ['-e', `DB_PASSWORD=${awkward(core)}`] }),
];

const CONTENT_SOURCES: typeof SOURCES = [
  (core) => ({
    text: awkward(core),
    core,
    before: [
      ['stdin', call(90, { a: [{ b: awkward(core) }] })],
      ['stdout', answer(90, 'ok')],
    ],
  }),
  (core) => ({
    text: core,
    core,
    before: [
      ['stdin', call(91, {})],
      ['stdout', answer(91, `one\n${core}\nthree`)],
    ],
  }),
];

const asciiOnly = (json: string) =>
  json.replaceAll(/[^ -~]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);
const ENCODINGS: ((text: string) => string)[] = [
  (text) => text,
  (text) => JSON.stringify({ msg: text }),
  (text) => asciiOnly(JSON.stringify({ body: JSON.stringify([text]) })),
  (text) => `q=${encodeURIComponent(text)}`,
  (text) => `\u001b[31m${text}\u001b[0m`,
  (text) => `\udcff ${text}`,
];

const framed = (body: string) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
const asked = (id: number, reply: string): Step[] => [
  ['stdin', call(id, {})],
  ['stdout', reply],
];
const ROUTES: ((text: string, id: number) => Step[])[] = [
  (text) => [['stderr', `log ${text}\n`]],
  (text) => [['stdout', `${text}\r\n`]],
  (text) => [['stdin', `${text}\n`]],
  (text, id) => asked(id, `${text} ${answer(id, 'fine')}`),
  (text, id) => asked(id, `${answer(id, 'fine').trim()} ${text}\n`),
  (text, id) => asked(id, answer(id, text)),
  (text, id) => asked(id, answer(id, text).trim() + line({ method: 'notifications/tools/list_changed' })),
  (text, id) => asked(id, `${JSON.stringify(JSON.parse(answer(id, text)), null, 2)}\n`),
  (text, id) => asked(id, `${answer(id, `${text} and more`).slice(0, -9)}\n`),
  (text, id) => asked(id, answer(id, text).replace('}]', '}],"n":NaN')),
  (text, id) => asked(id, answer(id, 'one two').replace('two', ` ${text}\ntwo`)),
  (text, id) => asked(id, framed(answer(id, text).trim()) + '\n'),
  (text, id) => asked(id, line({ id, error: { code: -32_603, message: text, data: { text } } })),
  (text, id) => [
    ['stdin', call(id, {})],
    ['stderr', answer(id, text)],
  ],
  (text) => [['stdout', line({ method: 'notifications/message', params: { level: 'info', data: text } })]],
  (text) => [{ event: 'source', finding: 'stray-text', note: text }],
];

const faultsOf = (report: Report | undefined) =>
  report?.findings.map(({ id, rule, severity, stream, line: at, count, causedBy }) => ({
    id,
    rule,
    severity,
    stream,
    at,
    count,
    causedBy,
  }));

const plantings = fc.array(
  fc.record({
    source: fc.nat(999),
    encode: fc.constantFrom(...ENCODINGS),
    route: fc.constantFrom(...ROUTES),
    seed: fc.nat(),
  }),
  { minLength: 1, maxLength: 4 },
);

const modes = fc.constantFrom(...MODES);

holds(
  'no planted secret survives an export, and every finding does',
  fc.asyncProperty(
    plantings,
    modes,
    fc.constantFrom(1, 7, Infinity),
    fc.boolean(),
    async (chosen, mode, chunkBytes, crashes) => {
      const sources = mode === 'keep-content' ? SOURCES : [...SOURCES, ...CONTENT_SOURCES];
      const plants = chosen.map(({ source, seed }, index) =>
        sources[source % sources.length](word(seed + index), seed),
      );
      const steps = chosen.flatMap(({ encode, route }, index) => [
        ...(plants[index].before ?? []),
        ...route(encode(plants[index].text), index + 1),
      ]);
      const env = Object.fromEntries(
        plants.flatMap((plant, index) =>
          Object.entries(plant.env ?? {}).map(([name, value]) => [`${name}_${index}`, value]),
        ),
      );
      const header = { args: plants.flatMap((plant) => plant.args ?? []) };
      const exit: Step = { event: 'exit', code: Number(crashes), signal: null };
      const shared = await share([...HANDSHAKE, ...steps, exit], { mode, env, header, chunkBytes });

      const lines = `${shared.everything}\n${JSON.stringify(shared.report)}`.split('\n');
      expect(lines.filter((text) => plants.some(({ core }) => text.includes(core)))).toEqual([]);
      expect(shared.file).not.toContain('fingerprints');
      expect(faultsOf(shared.report)).toEqual(faultsOf(shared.originalReport));
      expect(faultsOf((await shareFile(shared.bytes, { mode })).report)).toEqual(faultsOf(shared.originalReport));
    },
  ),
);

const INTRUDERS = [
  'started',
  'log: "x"\n',
  '\n',
  '"',
  '\\',
  '{',
  '}',
  ']',
  ',',
  '\udcff',
  '{"level":30}\n',
  line({ method: 'ping', id: 9 }),
];
const REPLIES = [
  answer(1, '"quoted" § }] and\nmore'),
  `{"result":{"content":[],"structuredContent":{"rows":[{"id":"§","error":["§"]}]}},"id":1,"jsonrpc":"2.0"}\n`,
  `${JSON.stringify(JSON.parse(answer(1, '§')), null, 2)}\n`,
];

holds(
  'content goes from a reply, wherever it is damaged',
  fc.asyncProperty(
    fc.constantFrom(...REPLIES),
    fc.nat(),

    fc.constantFrom('', ...INTRUDERS),
    async (reply, place, intruder) => {
      const at = place % reply.length;
      // With no intruder, a character is lost.
      const lost = intruder ? 0 : 1;
      const damaged = (reply.slice(0, at) + intruder + reply.slice(at + lost)).replaceAll('§', 'Jane Roe');
      const shared = await share([...HANDSHAKE, ...asked(1, damaged)]);
      expect(`${shared.everything}\n${JSON.stringify(shared.report)}`).not.toContain('Roe');
      expect(faultsOf(shared.report)).toEqual(faultsOf(shared.originalReport));
    },
  ),
);

const PIECES = [...'{}[]"\'\\:,\n \0\udcff東1'.split(''), '😀', '"result"', '"jsonrpc"', 'password=', 'abcd'];
const anyText = fc.array(fc.constantFrom(...PIECES), { maxLength: 60, size: 'max' }).map((parts) => parts.join(''));

holds(
  'any bytes at all export, with their lines where they were',
  fc.asyncProperty(anyText, modes, async (stdout, mode) => {
    const whole = await share([['stdout', stdout]], { mode });
    expect((await share([['stdout', stdout]], { mode, chunkBytes: 2 })).stdout).toBe(whole.stdout);
    expect(whole.stdout.split('\n')).toHaveLength(stdout.split('\n').length);
    expect(faultsOf(whole.report)).toEqual(faultsOf(whole.originalReport));
  }),
);
