import { isMcpMethod } from '../protocol/methods.ts';
import { isObject, parseJson } from '../text/json.ts';
import type { Conversation, Frame } from './frame.ts';
import { JsonScanner, type Scan } from './json-scanner.ts';

const MAY_BE_JSON = /^[ \t\r]*(?:\{\s*["}]|\[\s*[[\]{"\d-])/;
const MESSAGE_START = /\{\s{0,16}"(?:jsonrpc|id|result|error|method|params)"\s{0,16}:/g;
const LOG_KEYS = ['level', 'msg', 'event'];
/** How many times over a line may be scanned, which keeps nested false starts from taking quadratic time. */
const SCAN_BUDGET = 4;

export interface FoundMessage {
  start: number;
  end: number;
  value: Frame['value'];
}

export interface LineContents {
  messages: FoundMessage[];
  /** The first thing that starts as a message does and is not whole. */
  broken?: { start: number; scan: Scan };
}

/** Without `jsonrpc`, an object is a message only if it is shaped as an awaited reply or names a known method. */
export function isMessage(value: unknown, conversation: Conversation): value is Frame['value'] {
  if (Array.isArray(value)) return value.length > 0 && value.every((item) => isObject(item) && 'jsonrpc' in item);
  if (!isObject(value)) return false;
  if ('jsonrpc' in value) return true;
  if ('method' in value) {
    return isMcpMethod(value['method']) && Object.keys(value).every((key) => ['id', 'method', 'params'].includes(key));
  }
  return (
    ('result' in value || 'error' in value) && !LOG_KEYS.some((key) => key in value) && conversation.awaits(value['id'])
  );
}

/** The object or array that is the whole text. A failing `JSON.parse` is slow, so most other text never reaches it. */
export function parseWhole(text: string): unknown {
  const last = text.trimEnd().at(-1);
  const isLikely = (last === '}' || last === ']') && (text.startsWith('{"') || MAY_BE_JSON.test(text));
  return isLikely ? parseJson(text) : undefined;
}

/** The whole messages among other text, in linear time. */
export function findMessages(text: string, conversation: Conversation): LineContents {
  const contents: LineContents = { messages: [] };
  let budget = text.length * SCAN_BUDGET;
  for (let from = 0; budget > 0;) {
    MESSAGE_START.lastIndex = from;
    const start = MESSAGE_START.exec(text)?.index;
    if (start === undefined) break;

    const scan = new JsonScanner().scan(text, start);
    budget -= (scan.state === 'open' ? text.length : scan.end) - start;
    if (scan.state === 'complete') {
      const value = parseJson(text.slice(start, scan.end));
      if (isMessage(value, conversation)) contents.messages.push({ start, end: scan.end, value });
      from = scan.end;
    } else {
      contents.broken ??= { start, scan };
      from = start + 1;
    }
  }
  return contents;
}
