import type { TracedThread, TracedWrite } from './trace.ts';

export interface Writer {
  thread: TracedThread;
  write: TracedWrite;
}

/** The first line of the offending bytes, which is empty for a blank line, and the stream on either side. */
interface Target {
  before: string;
  text: string;
  after: string;
}

interface Candidate extends Writer {
  /** Whether the text starts and ends a line in its buffer just as it does in the stream. */
  hasSameEdges: boolean;
}

/** One character a byte. Python on Windows adds carriage returns after the write is traced, so none are compared. */
const comparable = (bytes: Buffer): string => bytes.toString('latin1').replaceAll('\r', '');

function targetOf(stdout: Buffer, offset: number, length: number): Target {
  const [, blankLines = '', text = ''] = /^(\n*)(.+)/.exec(comparable(stdout.subarray(offset, offset + length))) ?? [];
  const before = `\n${comparable(stdout.subarray(0, offset))}${blankLines}`;
  return { before, text, after: comparable(stdout.subarray(offset)).slice(blankLines.length + text.length) };
}

function* indexesOf(needle: string, text: string): Generator<number> {
  for (let at = text.indexOf(needle); at !== -1; at = text.indexOf(needle, at + 1)) yield at;
}

/** Every place in one buffer's writes that could have become the target. The text may span several writes. */
function* candidatesIn(thread: TracedThread, writes: TracedWrite[], target: Target): Generator<Candidate> {
  const texts = writes.map((write) => comparable(Buffer.from(write.base64, 'base64')));
  const written = `\n${texts.join('')}`;
  let size = 1;
  const spans = writes.map((write, index) => ({ write, start: size, end: (size += texts[index]?.length ?? 0) }));
  const [streamBefore, streamAfter] = [target.before.at(-1), target.after[0]];
  let [first, last] = [0, 0];

  for (const start of indexesOf(target.text || '\n', written)) {
    const end = start + target.text.length;
    while ((spans[first]?.end ?? Infinity) <= start) first++;
    while ((spans[last]?.end ?? Infinity) < end) last++;
    const span = spans[first];
    if (span === undefined || start === 0) continue;

    // Past the edge of a write, anything may be its neighbour in the stream.
    const [before, after] = [written[start - 1], written[end]];
    if (start > span.start && before !== streamBefore) continue;
    if (end < (spans[last]?.end ?? end) && after !== streamAfter) continue;

    const hasSameEdges = (before === '\n') === (streamBefore === '\n') && (after === '\n') === (streamAfter === '\n');
    if (hasSameEdges || target.text !== '') yield { thread, write: span.write, hasSameEdges };
  }
}

function candidatesOf(thread: TracedThread, target: Target): Candidate[] {
  const buffers = [...new Set(thread.writes.map((write) => write.buffer))];
  return buffers.flatMap((buffer) => {
    const writes = thread.writes.filter((write) => write.buffer === buffer);
    return [...candidatesIn(thread, writes, target)];
  });
}

export function speaksProtocol({ writes }: TracedThread): boolean {
  return writes.some(({ base64 }) => Buffer.from(base64, 'base64').includes('"jsonrpc"'));
}

/** A helper whose output the server captures has a stdout of its own, and what it writes there does no harm. */
function sharingServerOutput(threads: TracedThread[]): TracedThread[] {
  const outputs = new Set(threads.filter(speaksProtocol).map(({ start }) => start?.output));
  return threads.filter(({ start }) => outputs.size === 0 || start === undefined || outputs.has(start.output));
}

/**
 * The write that produced the first of some bytes in the traced run's own stdout. When the same text was written more
 * than once, the nth in the stream is the nth written. When the stream has it more often than the trace does, something
 * untraced wrote it too, and there is no telling which is which.
 */
export function matchWrite(
  threads: TracedThread[],
  stdout: Buffer,
  { offset, length }: { offset: number; length: number },
): Writer | undefined {
  const target = targetOf(stdout, offset, length);
  const { before, text, after } = target;
  const repeats = [...indexesOf(before.slice(-1) + text + after.slice(0, 1), before + text + after)];
  const position = repeats.indexOf(before.length - 1);

  const candidates = sharingServerOutput(threads)
    .flatMap((thread) => candidatesOf(thread, target))
    .toSorted((a, b) => a.write.atMs - b.write.atMs);
  const closest = candidates.filter(({ hasSameEdges }) => hasSameEdges);
  return [closest, candidates].find((found) => found.length >= repeats.length)?.[position];
}
