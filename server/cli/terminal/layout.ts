import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';

const WIDEST = 110;
const NARROWEST = 40;

/** Infinity unless stdout is a terminal, so that a sentence in a log stays on one line. */
export function pageWidth(): number {
  const { isTTY, columns } = process.stdout;
  return isTTY && columns > 0 ? Math.max(NARROWEST, Math.min(columns, WIDEST)) : Infinity;
}

/** `text` after a label, with its further lines under its first. */
export function hanging(label: string, text: string, width: number): string {
  const margin = stringWidth(label);
  const wrapped =
    width === Infinity
      ? text
      : wrapAnsi(text, Math.max(width - margin, NARROWEST / 2), { hard: true, trim: !/^ /m.test(text) });
  return label + wrapped.replaceAll('\n', `\n${' '.repeat(margin)}`);
}

/** As much of the text as fits in so many columns, with an ellipsis at the end that was cut. */
export function fit(text: string, columns: number, keep: 'start' | 'end' = 'start'): string {
  if (stringWidth(text) <= columns) return text;
  const characters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  const kept: string[] = [];
  let used = 1;
  for (const character of keep === 'start' ? characters : characters.toReversed()) {
    used += stringWidth(character);
    if (used > columns) break;
    kept.push(character);
  }
  return keep === 'start' ? `${kept.join('')}…` : `…${kept.toReversed().join('')}`;
}
