import { ArrowLeftRight, ChevronLeft, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { formatCount } from '../../server/core/text/count.ts';
import { formatSize } from '../../server/core/text/size.ts';
import { toWireText } from '../../server/core/text/wire-text.ts';
import { characterStart } from '../../server/core/view/marked-text.ts';
import type { LineView } from '../../server/core/wire/row-view.ts';
import { useLoaded } from '../api/use-resource.ts';
import { useCapture } from '../capture/capture-context.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { CodeView } from '../ui/code-view.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { Notice } from '../ui/notice.tsx';
import { formatDuration } from '../ui/quantities.ts';
import { hexDump } from './hex-dump.ts';
import { type Content, formatMessages, rawContent, shortenLines, visibleLines } from './line-content.ts';
import './line-tab.css';

export type LineFormat = 'message' | 'raw' | 'hex';

/** A long line is read a part at a time, so its size never matters. */
const PART_BYTES: Record<LineFormat, number> = { message: 256_000, raw: 256_000, hex: 32_000 };
/** Up to this size, the whole of a message is formatted on request. */
const MAX_FORMATTED_BYTES = 10e6;
const LONGEST_CHARACTER = 4;

function extentOf(line: LineView, format: LineFormat): { offset: number; length: number } {
  if (format === 'message') return line.message ?? line;
  return { offset: line.offset, length: line.length + (format === 'hex' ? (line.endingLength ?? 0) : 0) };
}

export function LineTab({ line, format }: { line: LineView; format: LineFormat }) {
  const { source, readLine, selectRow } = useCapture();
  const [chosen, setChosen] = useState<{ row: number; part: number }>();
  const extent = extentOf(line, format);
  const [wholeRow, setWholeRow] = useState<number>();
  const partBytes = format === 'message' && wholeRow === line.row ? MAX_FORMATTED_BYTES : PART_BYTES[format];
  const partCount = Math.max(1, Math.ceil(extent.length / partBytes));
  const markedPart = Math.floor(((line.marks[0]?.offset ?? line.offset) - line.offset) / partBytes);
  const part = format === 'message' ? 0 : chosen?.row === line.row ? chosen.part : Math.min(markedPart, partCount - 1);
  const offset = extent.offset + part * partBytes;
  const length = Math.min(partBytes + LONGEST_CHARACTER, extent.offset + extent.length - offset);

  const key = JSON.stringify([line.stream, offset, length, line.marks]);
  const { value: content, error } = useLoaded<Content & { isJson?: boolean }>(key, async () => {
    const bytes = await source.readBytes(line.stream, offset, length);
    if (format === 'hex') return hexDump(bytes.subarray(0, partBytes), offset, line.marks);
    const start = part === 0 ? 0 : characterStart(bytes, 0);
    const whole = bytes.subarray(start, characterStart(bytes, partBytes));
    const json = format === 'message' ? formatMessages(toWireText(whole)) : undefined;
    return json === undefined
      ? rawContent(whole, offset + start, line.marks)
      : { text: visibleLines(shortenLines(json)), isJson: true };
  });

  async function copied(): Promise<string> {
    if (format === 'hex') return content?.text ?? '';
    if (format === 'raw' || partCount > 1) return readLine(line);
    const text = toWireText(await source.readBytes(line.stream, offset, length));
    return formatMessages(text) ?? text;
  }

  const { partner } = line;
  const facts = [
    `${line.stream} line ${formatCount(line.line)}`,
    formatSize(line.length),
    line.latencyUs !== undefined && `answered in ${formatDuration(line.latencyUs)}`,
    content?.isJson && line.marks.some((mark) => mark.length > 0) && 'recovered; Raw has the bytes as sent',
    format === 'message' && partCount > 1 && `the first ${formatSize(partBytes)}; Raw has all of it`,
  ];
  return (
    <div className="line-tab" data-tone={line.marks[0]?.severity}>
      <div className="line-tab-head">
        <span className="muted truncate">{facts.filter(Boolean).join(' · ')}</span>
        {format === 'message' && partCount > 1 && extent.length <= MAX_FORMATTED_BYTES && (
          <Button variant="quiet" onClick={() => setWholeRow(line.row)}>
            Format all
          </Button>
        )}
        {format !== 'message' && partCount > 1 && (
          <div className="line-tab-parts">
            <IconButton
              label="Previous part"
              icon={ChevronLeft}
              disabled={part === 0}
              onClick={() => setChosen({ row: line.row, part: part - 1 })}
            />
            <input
              type="number"
              aria-label="Part"
              min={1}
              max={partCount}
              value={part + 1}
              onChange={({ target }) =>
                target.value && target.validity.valid && setChosen({ row: line.row, part: target.valueAsNumber - 1 })
              }
            />
            <span className="muted">of {formatCount(partCount)}</span>
            <IconButton
              label="Next part"
              icon={ChevronRight}
              disabled={part === partCount - 1}
              onClick={() => setChosen({ row: line.row, part: part + 1 })}
            />
          </div>
        )}
        {partner !== undefined && (
          <Button variant="quiet" icon={ArrowLeftRight} onClick={() => selectRow(partner)}>
            {line.kind === 'request' ? 'Its reply' : 'Its request'}
          </Button>
        )}
        <CopyButton text={copied} />
      </div>
      {error && <Notice tone="error">{error}</Notice>}
      {content && (
        <CodeView
          label={`The selected line, as ${format}`}
          text={content.text}
          marks={content.marks}
          language={content.isJson ? 'json' : 'text'}
          isWrapped={format !== 'hex'}
        />
      )}
    </div>
  );
}
