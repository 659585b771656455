import { findMessages, parseWhole } from '../../server/core/framing/find-messages.ts';
import { NO_CONVERSATION } from '../../server/core/framing/frame.ts';
import { formatCount } from '../../server/core/text/count.ts';
import { INVISIBLE, symbolFor, visible } from '../../server/core/text/visible.ts';
import { markedText } from '../../server/core/view/marked-text.ts';
import type { MarkView } from '../../server/core/wire/row-view.ts';
import type { CodeMark } from '../ui/code-editor.tsx';
import { formatJson } from './format-json.ts';

export interface Content {
  text: string;
  marks?: CodeMark[];
}

/** The editor guesses the height of a longer line, and with wide characters it scrolls to blank space. */
const LONGEST_LINE = 16_000;
const FULL_LINE = new RegExp(`[^]{${LONGEST_LINE / 2}}(?=[^])`, 'gu');

/** Bytes as text, with what is invisible drawn and the offending bytes marked. */
export function rawContent(bytes: Uint8Array, offset: number, marked: readonly MarkView[]): Content {
  const marks: CodeMark[] = [];
  let text = '';
  for (const span of markedText(bytes, offset, marked)) {
    const from = text.length;
    text += span.text.length > LONGEST_LINE ? visible(span.text).replaceAll(FULL_LINE, '$&\n') : visible(span.text);
    if (span.severity) marks.push({ from, to: text.length, className: 'code-marked' });
  }
  return { text, marks };
}

/** The messages in the text, recovered from whatever is around them, or else any JSON that it is or begins. */
export function formatMessages(text: string): string | undefined {
  if (parseWhole(text) !== undefined) return formatJson(text);
  const { messages, broken } = findMessages(text, NO_CONVERSATION);
  const found = messages.map(({ start, end }) => text.slice(start, end));
  if (found.length === 0 && broken) found.push(text.slice(broken.start));
  return found.length > 0 ? found.map(formatJson).join('\n\n') : undefined;
}

/** Formatted JSON in which each very long string, such as an image, has lost its middle. */
export function shortenLines(json: string): string {
  const shorten = (line: string): string => {
    const head = line.slice(0, LONGEST_LINE / 4).replace(/(?:\\+u?[\da-f]{0,3}|\p{Cs})$/iu, '');
    const tail = line.slice(-100).replace(/^\p{Cs}?"?/u, '');
    return `${head} … ${formatCount(line.length - head.length - tail.length)} more characters, in Raw … ${tail}`;
  };
  return json
    .split('\n')
    .map((line) => (line.length > LONGEST_LINE ? shorten(line) : line))
    .join('\n');
}

/** Like `visible`, for text whose newlines are its own. */
export function visibleLines(text: string): string {
  return text.replaceAll(INVISIBLE, (character) => (character === '\n' ? character : symbolFor(character)));
}
