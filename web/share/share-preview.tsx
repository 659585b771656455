import { ChevronLeft, ChevronRight, Eraser, Undo2 } from 'lucide-react';
import { type KeyboardEvent, useRef, useState } from 'react';
import { REMOVAL_LABELS } from '../../server/core/redaction/options.ts';
import { formatCount } from '../../server/core/text/count.ts';
import { visible } from '../../server/core/text/visible.ts';
import {
  LINES_PER_PAGE,
  type PreviewLine,
  type PreviewPage,
  type PreviewRemoval,
} from '../../server/core/wire/share.ts';
import { useResource } from '../api/use-resource.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { WireText } from '../ui/wire-text.tsx';
import { REMOVAL_TONES } from './removal-counts.tsx';
import { useSelectedText } from './use-selected-text.ts';
import './share-preview.css';

interface SharePreviewProps {
  shareId: string;
  onRemove: (texts: string[]) => void;
  onKeep: (removal: PreviewRemoval) => void;
}

function stepThroughMarks(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (step === undefined || event.shiftKey) return;
  const marks = [...event.currentTarget.querySelectorAll('button')];
  marks[marks.findIndex((mark) => mark === event.target) + step]?.focus();
  event.preventDefault();
}

export function SharePreview({ shareId, onRemove, onKeep }: SharePreviewProps) {
  const [page, setPage] = useState(0);
  const [onlyChanged, setOnlyChanged] = useState(false);
  const [picked, setPicked] = useState<PreviewRemoval>();
  const list = useRef<HTMLElement>(null);
  const selected = useSelectedText(list);
  const { value, error } = useResource<PreviewPage>(`/shares/${shareId}/lines?page=${page}&onlyChanged=${onlyChanged}`);
  const total = value?.total ?? 0;
  const first = page * LINES_PER_PAGE;

  function show(nextPage: number): void {
    setPage(nextPage);
    list.current?.scrollTo(0, 0);
  }

  function removeSelected(): void {
    onRemove(selected);
    getSelection()?.removeAllRanges();
  }

  function keep(removal: PreviewRemoval): void {
    onKeep(removal);
    setPicked(undefined);
    list.current?.focus();
  }

  return (
    <div className="share-preview">
      <div className="share-preview-bar">
        {selected.length > 0 ? (
          <>
            <code className="truncate">{selected.join(' ')}</code>
            <Button icon={Eraser} onMouseDown={(event) => event.preventDefault()} onClick={removeSelected}>
              Remove everywhere
            </Button>
          </>
        ) : picked ? (
          <>
            <span className="muted">Removed:</span>
            <code className="truncate" title={visible(picked.original)}>
              {visible(picked.original)}
            </code>
            {picked.kind !== 'chosen' && (
              <Button icon={Undo2} onClick={() => keep(picked)}>
                Keep this value
              </Button>
            )}
          </>
        ) : (
          <span className="muted truncate">
            Select text to remove it everywhere. Press a mark (← →) to see or keep what it hides.
          </span>
        )}
      </div>
      {error && <Notice tone="error">{error}</Notice>}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the keys move between its buttons */}
      <section
        ref={list}
        className="share-preview-lines"
        aria-label="What will leave"
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and is the one tab stop of its marks
        tabIndex={0}
        onKeyDown={stepThroughMarks}
      >
        <dl className="code">
          {value?.lines.map((line, index) => (
            <Line key={first + index} line={line} pickedId={picked?.valueId} onPick={setPicked} />
          ))}
        </dl>
      </section>
      <div className="share-preview-bar">
        <label>
          <input
            type="checkbox"
            checked={onlyChanged}
            onChange={(event) => {
              setOnlyChanged(event.target.checked);
              show(0);
            }}
          />
          Only lines with removals
        </label>
        <span className="muted number">
          {formatCount(Math.min(total, first + 1))}–{formatCount(Math.min(total, first + LINES_PER_PAGE))} of{' '}
          {formatCount(total)}
        </span>
        <IconButton label="Earlier lines" icon={ChevronLeft} disabled={page === 0} onClick={() => show(page - 1)} />
        <IconButton
          label="Later lines"
          icon={ChevronRight}
          disabled={first + LINES_PER_PAGE >= total}
          onClick={() => show(page + 1)}
        />
      </div>
    </div>
  );
}

interface LineProps {
  line: PreviewLine;
  pickedId: number | undefined;
  onPick: (removal: PreviewRemoval | undefined) => void;
}

function Line({ line: { label, pieces, isCut }, pickedId, onPick }: LineProps) {
  return (
    <div>
      <dt className="muted">{label}</dt>
      <dd>
        {pieces.map(({ text, removal }, index) =>
          removal ? (
            <button
              key={index}
              type="button"
              tabIndex={-1}
              data-tone={REMOVAL_TONES[removal.kind]}
              title={REMOVAL_LABELS[removal.kind]}
              aria-pressed={removal.valueId === pickedId}
              onClick={() => onPick(removal.valueId === pickedId ? undefined : removal)}
            >
              {visible(text)}
            </button>
          ) : (
            <WireText key={index} text={text} />
          ),
        )}
        {isCut && <em className="muted"> The rest of this line leaves too, redacted in the same way.</em>}
      </dd>
    </div>
  );
}
