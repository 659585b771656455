import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { Recorded } from '../../core/compare/recorded.ts';
import { byteLength } from '../../core/text/wire-text.ts';

const DECLARED_LENGTH = /^(content-length: *)\d+/im;
const HEADERS = /^(?:content-[\w-]+:.*\r?\n)+\r?\n/i;
const UNREADABLE_CALL = /^\{.*"method"/;
const SNIFFED_BYTES = 200;

/** The bytes of stdin that belong to one message: its headers, its lines, and any stray text up to the next. */
export interface Write {
  /** Where the message itself begins. */
  row: number;
  offset: number;
  length: number;
}

/** Cuts all of stdin into the client's own calls and its replies to the server, leaving no byte out. */
export function writesOf({ capture, analysis }: Recorded): { calls: Write[]; replies: Write[] } {
  const { timeline } = analysis;
  const writes: Write[] = [];
  // A request that is too broken to be recovered must not travel along with a harmless one.
  const isUnreadableCall = (row: number) =>
    UNREADABLE_CALL.test(
      capture.readText('stdin', timeline.offsetOf(row), Math.min(timeline.lengthOf(row), SNIFFED_BYTES)),
    );

  let start: number | undefined = 0;
  for (let row = 0; row < timeline.length; row++) {
    if (timeline.streamOf(row) !== 'stdin') continue;
    const kind = timeline.kindOf(row);
    if (kind === 'header') start ??= timeline.offsetOf(row);
    else if (kind !== 'text' || isUnreadableCall(row)) {
      writes.push({ row, offset: start ?? timeline.offsetOf(row), length: 0 });
      start = undefined;
    }
  }
  for (const [index, write] of writes.entries())
    write.length = (writes[index + 1]?.offset ?? analysis.sizeOf('stdin')) - write.offset;

  const isReply = ({ row }: Write) => timeline.kindOf(row) === 'result' || timeline.kindOf(row) === 'error';
  return { calls: writes.filter((write) => !isReply(write)), replies: writes.filter(isReply) };
}

/** Changes the JSON in a write, and keeps its framing true. */
export function editJson(text: string, edit: (json: string) => string): string {
  const headers = HEADERS.exec(text)?.[0] ?? '';
  const json = text.slice(headers.length);
  const edited = edit(json);
  return edited === json ? text : headers.replace(DECLARED_LENGTH, `$1${byteLength(edited)}`) + edited;
}

/** Puts other JSON in the place of one member, and leaves every other byte as it is. */
export function withMember(text: string, path: string[], value: string): string {
  return editJson(text, (json) => {
    const tree = parseTree(json);
    const node = tree && findNodeAtLocation(tree, path);
    return node ? json.slice(0, node.offset) + value + json.slice(node.offset + node.length) : json;
  });
}
