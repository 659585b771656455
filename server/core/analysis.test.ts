import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Analysis } from './analysis.ts';
import { Capture } from './capture/capture.ts';
import { cut, cutSizes, debris, holds, turns } from './testing/arbitraries.ts';
import {
  answer,
  calling,
  failure,
  greeted,
  line,
  notification,
  opened,
  request,
  story,
  welcome,
} from './testing/story.ts';
import { toBytes, toWireText } from './text/wire-text.ts';

const beginnings = fc.constantFrom(story, greeted, opened, calling);

const content = ({ findings }) =>
  Object.fromEntries(
    findings.map(({ id, line: number, offset, length, count, causedBy }) => [
      id,
      { number, offset, length, count, causedBy },
    ]),
  );

holds(
  're-chunking changes no content finding',
  fc.property(beginnings, turns, cutSizes, (begin, conversation, sizes) => {
    const [whole, pieces] = [begin(), begin()];
    for (const { stream, text } of conversation) {
      whole.write(stream, toWireText(toBytes(text)));
      pieces.write(stream, ...cut(toBytes(text), sizes).map(toWireText));
    }
    for (const record of [...whole.finish().records, ...pieces.finish().records]) record.t = 0;
    expect(content(pieces.report())).toEqual(content(whole.report()));
  }),
);

const pauses = fc.infiniteStream(fc.constantFrom(0, 0, 300, 1000, 11_000));

holds(
  'live analysis equals analysis from the file, however often it was asked',
  fc.property(beginnings, turns, pauses, cutSizes, fc.nat(1), (begin, conversation, waits, sizes, code) => {
    const told = begin();
    for (const { stream, text } of conversation) told.write(stream, text).wait(waits.next().value);
    told.exit(code);

    const live = new Analysis(told.header);
    for (const record of told.records) {
      live.push(record);
      live.report();
    }
    const bytes = told.bytes();
    const reread = new Capture((position, length) => bytes.subarray(position, position + length));
    for (const piece of cut(bytes, sizes)) reread.write(piece);
    reread.end();
    expect(reread.analysis.report()).toEqual(live.report());
  }),
);

const noise = fc.uint8Array({ maxLength: 40 }).map(toWireText);

holds(
  'any traffic gives a sound report, and can be read back',
  fc.property(beginnings, turns, noise, (begin, conversation, last) => {
    const told = begin();
    for (const { stream, text } of conversation) told.write(stream, text);
    const capture = told.stdout(last).timeOut().finish().capture();
    const { findings, verdict } = capture.analysis.report();
    const roots = findings.filter(({ causedBy }) => !causedBy).map(({ id }) => id);
    expect(new Set(findings.map(({ id }) => id)).size).toBe(findings.length);
    expect(verdict !== null).toBe(findings.some(({ severity }) => severity !== 'info'));
    for (const { stream, offset, length, causedBy, message, fix } of findings) {
      if (causedBy) expect(roots).toContain(causedBy);
      if (stream) expect(capture.readBytes(stream, offset, length)).toHaveLength(length);
      expect(message + fix).not.toMatch(/\p{Cc}/u);
    }
  }),
);

holds(
  'no debris swallows the good messages after it',
  fc.property(fc.array(debris, { maxLength: 8 }), (pieces) => {
    const told = calling().stdout(`${pieces.join('')}\n`, answer());
    expect([...told.capture().analysis.waiting.unresolved()]).toEqual([]);
  }),
);

test.each([
  ['arrays', '['.repeat(100_000) + ']'.repeat(100_000)],
  ['objects', `${'{"a":'.repeat(100_000)}1${'}'.repeat(100_000)}`],
])('%s nested 100,000 deep are judged, in any field', (_, nested) => {
  const holding = (message) => line(message).replace('"?"', nested);
  expect(
    calling()
      .stdout(holding(answer('?')))
      .report().verdict.rule,
  ).toBe('schema-violation');
  expect(
    calling()
      .stdout(`x${holding(answer('?'))}`)
      .report().verdict.rule,
  ).toBe('glued-text');
  expect(opened().stdout(`${nested}\n`).report().findings).toHaveLength(1);
  expect(
    opened()
      .stdin(holding(request(1, 'tools/call', { name: 'a', arguments: { a: '?' } })))
      .report().verdict,
  ).toBeNull();
  expect(
    opened()
      .stdout(holding(notification('custom/deep', { a: '?' })))
      .report().verdict,
  ).toBeNull();
});

test('the verdict is the cause that cost an answer, before an earlier one that did not', () => {
  const { findings } = calling().stdout('banner\n', 'x', answer()).report();
  expect(findings.map(({ rule }) => rule)).toEqual(['glued-text', 'stray-text', 'unanswered-request']);
});

test('whatever blocked a server follows from its environment, once that is known to be the cause', () => {
  const told = greeted()
    .stdout('x', welcome())
    .finish()
    .event('host-environment', { variables: ['QUIET'], pathEntries: [] });
  const [verdict, ...effects] = told.report().findings;
  expect(verdict.id).toBe('host-environment');
  expect(effects.map(({ causedBy }) => causedBy)).toEqual([verdict.id, verdict.id]);
});

test('a capture that stops right after a refused handshake is judged', () => {
  expect(greeted().stdout(failure(0, -32_603)).report().verdict.rule).toBe('handshake-rejected');
});

test('the checklist fails the step of each root cause, and passes those that were recovered', () => {
  const { checklist } = calling().stdout('x', answer()).finish().report();
  expect(Object.fromEntries(checklist.map(({ stage, state }) => [stage, state]))).toMatchObject({
    Launch: 'passed',
    'Clean stdout': 'failed',
    Handshake: 'passed',
    Lists: 'untried',
    'Tool call': 'passed',
  });
});
