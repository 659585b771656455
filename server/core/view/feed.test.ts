import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Capture } from '../capture/capture.ts';
import { answer, call, captureFile, HANDSHAKE, line, type Step } from '../testing/share.ts';
import type { Standing } from '../wire/capture-state.ts';
import type { Command, Frame } from '../wire/feed.ts';
import { Feed } from './feed.ts';

/** A feed on a file that has been written as far as `grow` says. Each task runs at once, on a clock that jumps. */
function feedOn(file: Uint8Array, written = file.length) {
  const capture = new Capture((position, length) => file.subarray(position, position + length));
  capture.write(file.subarray(0, written));
  const frames: Frame[] = [];
  let task: (() => void) | undefined;
  let nowMs = 0;
  const feed = new Feed({
    capture: { capture, analysis: capture.analysis!, toByteText: (bytes) => Buffer.from(bytes).toString('latin1') },
    standing: () => ({}) as Standing,
    send: (frame) => frames.push(JSON.parse(JSON.stringify(frame))),
    nowMs: () => nowMs,
    later(next, delayMs) {
      nowMs += delayMs;
      task = next;
      return () => (task = undefined);
    },
  });
  function run(): void {
    for (let next = task; next; next = task) {
      task = undefined;
      next();
    }
  }
  const latest = <Key extends keyof Frame>(key: Key): NonNullable<Frame[Key]> =>
    frames.findLast((frame) => key in frame)![key]!;
  return {
    frames,
    latest,
    rows: () => latest('window').rows.map(({ row }) => row),
    command(command: Command): void {
      feed.command(command);
      run();
    },
    grow(to: number): void {
      capture.write(file.subarray(written, (written = to)));
      feed.touch();
      run();
    },
  };
}

const headerEnd = (file: Uint8Array) => file.indexOf(0x0a) + 1;

function rowsOf(steps: Step[], text: string): number[] {
  const feed = feedOn(captureFile(steps));
  feed.command({ type: 'filter', text });
  return feed.rows();
}

test('a search finds what a plain one finds, however the lines were cut and whenever it was typed', () => {
  const words = (maxLength: number) =>
    fc.string({
      unit: fc.constantFrom('a', 'N', 'n', 't', 'u', '0', '{', '}', ':', ',', '天', '😀'),
      minLength: 1,
      maxLength,
    });
  const texts = fc.array(words(12), { minLength: 1, maxLength: 20 });
  const sizes = fc.constantFrom(1, 5, 40, Infinity);
  const property = fc.property(texts, words(2), sizes, fc.boolean(), (lines, wanted, chunkBytes, isOneWrite) => {
    const writes = lines.map((text) => `${text}\n`);
    const steps = (isOneWrite ? [writes.join('')] : writes).map((text): Step => ['stderr', text]);
    const file = captureFile(steps, { chunkBytes });
    const expected = [...lines.keys()].filter((row) => lines[row].toLowerCase().includes(wanted.toLowerCase()));

    for (const step of [file.length, 50]) {
      const feed = feedOn(file, headerEnd(file));
      feed.command({ type: 'filter', text: wanted });
      for (let to = headerEnd(file); to < file.length;) {
        feed.grow((to = Math.min(to + step, file.length)));
        feed.command({ type: 'ready' });
      }
      expect(feed.rows()).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a search sees through JSON escapes, and not into the record around a line', () => {
  const steps: Step[] = [
    ['stdout', `${String.raw`{"jsonrpc":"2.0","method":"m","params":{"p":"C:\\tmp \u5929\u6C17"}}`}\n`],
    ['stderr', 'C:\\tmp 天気\n'],
    ['stderr', 'other\n'],
  ];
  expect(rowsOf(steps, String.raw`c:\tmp`)).toEqual([0, 1]);
  expect(rowsOf(steps, '天気')).toEqual([0, 1]);
  expect(rowsOf(steps, 'stream')).toEqual([]);
  expect(rowsOf(steps, '.*')).toEqual([]);
});

test('`id:` finds a request and its reply, and no payload that has such a key', () => {
  const steps: Step[] = [
    ...HANDSHAKE,
    ['stdin', call(7, {})],
    ['stdin', call(70, { id: 7 })],
    ['stdout', answer(7, 'fine')],
    ['stdin', line({ id: 'a-7', method: 'ping' })],
  ];
  expect(rowsOf(steps, 'id:7')).toEqual([3, 5]);
  expect(rowsOf(steps, 'id:a-7')).toEqual([6]);
  expect(rowsOf(steps, 'is:unanswered')).toEqual([4, 6]);
});

test('nothing is sent until the tab asks again, and then only what changed', () => {
  const file = captureFile([...HANDSHAKE, ...Array.from({ length: 1000 }, (): Step => ['stderr', 'working\n'])]);
  const feed = feedOn(file, Math.floor(file.length / 2));
  feed.command({ type: 'view', first: 'end', count: 2 });
  feed.grow(file.length - 100);
  feed.grow(file.length);
  expect(feed.frames).toHaveLength(1);

  feed.command({ type: 'ready' });
  expect(feed.rows()).toEqual([1001, 1002]);
  expect(Object.keys(feed.latest('state'))).toEqual(['nowUs', 'sizes']);
});

test('a tool whose schema is nested very deep does not stop the feed', () => {
  const schema = `${'{"a":'.repeat(100_000)}1${'}'.repeat(100_000)}`;
  const feed = feedOn(
    captureFile([
      ...HANDSHAKE,
      ['stdin', line({ id: 1, method: 'tools/list' })],
      ['stdout', `{"jsonrpc":"2.0","id":1,"result":{"tools":[{"name":"deep","inputSchema":${schema}}]}}\n`],
    ]),
  );
  feed.command({ type: 'ready' });
  expect(feed.latest('state').lists?.tools?.[0]?.['name']).toBe('deep');
});

test('a finding reaches every request that it counts', () => {
  const calls = [1, 2, 3].map((id): Step => ['stdin', call(id, {})]);
  const feed = feedOn(
    captureFile([...HANDSHAKE, ...calls, ['stdout', answer(2, 'fine')], { event: 'tick' }], {
      header: { timeoutMs: 1 },
    }),
  );
  feed.command({ type: 'filter', text: 'is:finding method:tools/call' });
  expect(feed.rows()).toEqual([3, 5]);
  expect(feed.latest('window').rows.map(({ marks }) => marks.length)).toEqual([1, 1]);
});
