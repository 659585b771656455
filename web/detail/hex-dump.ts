import type { CodeMark } from '../ui/code-editor.tsx';

const WIDTH = 16;
const HEX_COLUMN = 10;
const TEXT_COLUMN = HEX_COLUMN + WIDTH * 3 + 1;
const LINE_LENGTH = TEXT_COLUMN + WIDTH + 1;

const PAIRS = Array.from({ length: 256 }, (_, byte) => `${byte.toString(16).padStart(2, '0')} `);
const LETTERS = PAIRS.map((_, byte) => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '·'));

/** Bytes as `hexdump -C` shows them. `offset`, and each range's, is a place in the stream. */
export function hexDump(bytes: Uint8Array, offset: number, ranges: readonly { offset: number; length: number }[]) {
  const lines: string[] = [];
  const marks: CodeMark[] = [];
  for (let start = 0; start < bytes.length; start += WIDTH) {
    const line = [...bytes.subarray(start, start + WIDTH)];
    const address = (offset + start).toString(16).padStart(8, '0').padEnd(HEX_COLUMN);
    const hex = line.map((byte) => PAIRS[byte]).join('');
    const at = lines.length * LINE_LENGTH;
    lines.push((address + hex).padEnd(TEXT_COLUMN) + line.map((byte) => LETTERS[byte]).join(''));
    marks.push({ from: at, to: at + HEX_COLUMN, className: 'code-muted' });

    for (const range of ranges) {
      const from = Math.max(0, range.offset - offset - start);
      const to = Math.min(line.length, range.offset + range.length - offset - start);
      if (from >= to) continue;
      marks.push(
        { from: at + HEX_COLUMN + from * 3, to: at + HEX_COLUMN + to * 3 - 1, className: 'code-marked' },
        { from: at + TEXT_COLUMN + from, to: at + TEXT_COLUMN + to, className: 'code-marked' },
      );
    }
  }
  return { text: lines.join('\n'), marks };
}
