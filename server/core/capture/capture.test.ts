import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holds } from '../testing/arbitraries.ts';
import { answer, calling, line } from '../testing/story.ts';
import { toBytes, toWireText } from '../text/wire-text.ts';
import { UserError } from '../user-error.ts';
import { Capture } from './capture.ts';

const glued = calling().stdout('起動\udcff', answer()).finish();
const file = toWireText(glued.bytes());
const open = (text) => Capture.of(toBytes(text));
const rules = (text) =>
  open(text)
    .analysis.report()
    .findings.map(({ rule, severity }) => `${severity} ${rule}`);

test.each([
  ['a BOM', `\ufeff${file}`],
  ['CRLF', file.replaceAll('\n', '\r\n')],
  ['blank lines and comments', `\n# shared by a teammate\n${file.replaceAll('\n', '\n\n// note\n')}`],
  ['no last newline', file.trimEnd()],
  ['an unknown event', `${file}{"t":0,"event":"from-the-future"}\n`],
])('a file with %s reads as the clean one', (_, text) => {
  const capture = open(text);
  expect(capture.analysis.report()).toEqual(glued.report());
  expect(capture.readText('stdout', 0, Infinity)).toContain(`起動\udcff${line(answer())}`);
});

test('a torn last line and a damaged one are reported, and the rest is kept', () => {
  expect(rules(`${file}{"t":9,"str`)).toEqual(expect.arrayContaining([...rules(file), 'info recording-gap']));
  expect(rules(`${file}oops\n`)).toEqual(expect.arrayContaining(['error glued-text', 'warning recording-gap']));
});

test.each([
  ['an empty file', '', 'empty'],
  ['a foreign file', '{"log":{"entries":[]}}\n', 'not a stdioscope capture'],
  ['a newer capture', file.replace('"version":1', '"version":2'), 'Upgrade stdioscope'],
  ['a bad header', file.replace('"command":"node"', '"command":5'), 'invalid "command"'],
])('%s is refused with the cause', (_, text, cause) => {
  expect(() => open(text)).toThrow(cause);
});

const edit = fc.tuple(
  fc.nat(file.length),
  fc.nat(30),
  fc.oneof(fc.json({ maxDepth: 1 }), fc.string(), fc.constantFrom('\n', '"', '\udc80', '-1e999')),
);

holds(
  'a damaged file opens, or is refused with a message',
  fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
    const text = edits.reduce(
      (edited, [at, length, insert]) => edited.slice(0, at) + insert + edited.slice(at + length),
      file,
    );
    let capture;
    try {
      capture = open(text);
    } catch (error) {
      if (error instanceof UserError) return;
      throw error;
    }
    capture.analysis.report();
    expect(capture.readBytes('stdout', 0, Infinity)).toHaveLength(capture.analysis.sizeOf('stdout'));
  }),
);
