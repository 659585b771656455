import type { Capture } from '../core/capture/capture.ts';
import type { Redaction } from '../core/redaction/redact-capture.ts';
import type { Piece } from '../core/redaction/splices.ts';
import type { LineRow } from '../core/timeline/timeline.ts';
import { LINES_PER_PAGE, type PreviewLine, type PreviewPage } from '../core/wire/share.ts';
import type { FollowedCapture } from '../store/followed-capture.ts';

const SHOWN_OF_REMOVED = 400;
const SHOWN_OF_LINE = 20_000;
/** In the bytes of a line that it takes the place of. A page can draw only so many. */
const COST_OF_MARK = 200;
const LAUNCH_FIELD = /^header (?:command|args|cwd)$/;

function toPreview({ text, splice }: Piece): PreviewLine['pieces'][number] {
  if (!splice?.kind) return { text: splice?.replacement ?? text };
  const { kind, valueId, replacement } = splice;
  return { text: replacement, removal: { kind, valueId, original: text.slice(0, SHOWN_OF_REMOVED) } };
}

/** One line for each field, with the items of a list side by side. */
function fieldLines({ records }: Redaction): PreviewLine[] {
  const lines: PreviewLine[] = [];
  for (const { name, fields } of records) {
    for (const { path, pieces } of fields.filter((field) => field.path !== 'event')) {
      const label = `${name} ${path.replace(/\.\d+$/, '')}`;
      const last = /\.[1-9]\d*$/.test(path) ? lines.at(-1) : undefined;
      if (last) last.pieces.push({ text: ' ' }, ...pieces.map(toPreview));
      else lines.push({ label, pieces: pieces.map(toPreview) });
    }
  }
  return lines;
}

/** Reads only what is shown, so a 50 MB image costs no more than a word. */
function streamLine({ stream, line, offset, length }: LineRow, { splices }: Redaction, original: Capture): PreviewLine {
  const pieces: Piece[] = [];
  let room = SHOWN_OF_LINE;
  let at = offset;
  const keep = (end: number) => {
    pieces.push({ text: original.readText(stream, at, Math.min(room, end - at)) });
    room -= end - at;
  };
  for (const splice of splices[stream].within(offset, offset + length)) {
    keep(splice.start);
    if (room <= 0) break;
    pieces.push({
      text: original.readText(stream, splice.start, Math.min(SHOWN_OF_REMOVED * 3, splice.end - splice.start)),
      splice,
    });
    room = Math.max(0, room - COST_OF_MARK);
    at = splice.end;
  }
  if (room > 0) keep(Math.max(at, offset + length));
  return { label: `${stream} ${line}`, pieces: pieces.map(toPreview), isCut: room <= 0 };
}

/** The lines of an export with each removal marked: the command, the streams in order of time, then other fields. */
export function previewPage(
  redaction: Redaction,
  { capture, analysis: { timeline } }: FollowedCapture,
  page: number,
  onlyChanged: boolean,
): PreviewPage {
  const fields = fieldLines(redaction).filter(({ pieces }) => !onlyChanged || pieces.some(({ removal }) => removal));
  const lines: PreviewLine[] = [];
  let total = 0;
  const isShown = () => total++ >= page * LINES_PER_PAGE && lines.length < LINES_PER_PAGE;
  for (const line of fields) if (LAUNCH_FIELD.test(line.label) && isShown()) lines.push(line);
  for (let row = 0; row < timeline.length; row++) {
    const stream = timeline.streamOf(row);
    if (!stream) continue;
    // A live capture has grown since, and what came later does not leave.
    const splices = redaction.splices[stream];
    const offset = timeline.offsetOf(row);
    const length = Math.min(timeline.lengthOf(row), splices.size - offset);
    if (offset >= splices.size || (onlyChanged && !splices.touches(offset, offset + length))) continue;
    const shown = isShown() ? timeline.at(row) : undefined;
    if (shown?.type === 'line') lines.push(streamLine({ ...shown, length }, redaction, capture));
  }
  for (const line of fields) if (!LAUNCH_FIELD.test(line.label) && isShown()) lines.push(line);
  return { lines, total };
}
