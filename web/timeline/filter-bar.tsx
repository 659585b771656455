import { ChevronDown, ChevronUp } from 'lucide-react';
import { plural } from '../../server/core/report/wording.ts';
import { formatCount } from '../../server/core/text/count.ts';
import { parseFilter } from '../../server/core/view/filter.ts';
import { MAX_FILTER_LENGTH } from '../../server/core/wire/feed-limits.ts';
import type { RowWindow } from '../../server/core/wire/feed.ts';
import { useCapture } from '../capture/capture-context.ts';
import { useShortcut } from '../shell/use-shortcut.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Prose } from '../ui/prose.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import './filter-bar.css';

interface FilterBarProps {
  filter: string;
  window: RowWindow;
  isSelectionHidden: boolean;
  onChange: (filter: string) => void;
  onSeek: (direction: 1 | -1) => void;
}

export function FilterBar({ filter, window, isSelectionHidden, onChange, onSeek }: FilterBarProps) {
  const { report, waiting, indexed } = useCapture().state;
  const { problem } = parseFilter(filter);
  useShortcut('n', () => onSeek(1));
  useShortcut('p', () => onSeek(-1));

  const words = filter.split(' ').filter(Boolean);
  const toggle = (term: string, label: string) => {
    const isOn = words.includes(term);
    const others = words.filter((word) => word !== 'is:finding' && word !== 'is:unanswered');
    return (
      <Button
        variant="quiet"
        aria-pressed={isOn}
        title={term}
        onClick={() => onChange([...others, ...(isOn ? [] : [term])].join(' '))}
      >
        {label}
      </Button>
    );
  };

  const rows = plural(window.rowCount, 'row');
  const progress = indexed < 1 ? indexed : window.searched;
  return (
    <div className="filter-bar">
      <SearchBox
        label="Filter"
        placeholder="Filter: text, stream:, method:, id:, is:finding"
        maxLength={MAX_FILTER_LENGTH}
        value={filter}
        onChange={onChange}
      />
      <span className="filter-count muted truncate">
        {problem ? (
          <Prose text={problem} />
        ) : window.filter.trim() ? (
          `${formatCount(window.shownCount)} of ${rows}`
        ) : (
          rows
        )}
      </span>
      {progress < 1 && (
        <label className="cluster muted">
          {indexed < 1 ? 'Indexing' : 'Searching'} <progress value={progress} />
        </label>
      )}
      {isSelectionHidden && (
        <Button variant="quiet" onClick={() => onChange('')}>
          Show the selected row
        </Button>
      )}
      <span className="filter-gap" />
      {waiting.pendingCount > 0 && toggle('is:unanswered', `${formatCount(waiting.pendingCount)} pending`)}
      {waiting.unansweredCount > 0 && toggle('is:unanswered', `${formatCount(waiting.unansweredCount)} unanswered`)}
      {toggle('is:finding', plural(report.findings.length, 'finding'))}
      <IconButton
        label="Previous finding"
        icon={ChevronUp}
        disabled={report.findings.length === 0}
        onClick={() => onSeek(-1)}
      />
      <IconButton
        label="Next finding"
        icon={ChevronDown}
        disabled={report.findings.length === 0}
        onClick={() => onSeek(1)}
      />
    </div>
  );
}
