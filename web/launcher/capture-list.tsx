import { FolderOpen } from 'lucide-react';
import { useRef, useState } from 'react';
import { plural } from '../../server/core/report/wording.ts';
import { formatCount } from '../../server/core/text/count.ts';
import { formatSize } from '../../server/core/text/size.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { Section } from '../ui/section.tsx';
import { CaptureItem } from './capture-item.tsx';
import { useCaptureList } from './use-capture-list.ts';

const PAGE_SIZE = 8;

export function CaptureList({ onFile }: { onFile: (file: File) => void }) {
  const [query, setQuery] = useState('');
  const [limit, setLimit] = useState(PAGE_SIZE);
  const { value: list, error, reload } = useCaptureList(query, limit);
  const picker = useRef<HTMLInputElement>(null);

  const controls = (
    <>
      {list && list.totalCount > 0 && (
        <>
          <span className="muted" title={list.folder}>
            {plural(list.totalCount, 'capture')}, {formatSize(list.totalBytes)} on disk
          </span>
          <SearchBox label="Find a capture" placeholder="Find a capture" value={query} onChange={setQuery} />
        </>
      )}
      <Button icon={FolderOpen} onClick={() => picker.current?.click()}>
        Open a file
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          target.value = '';
        }}
      />
    </>
  );

  return (
    <Section title="Captures" aside={controls}>
      {error && <Notice tone="error">{error}</Notice>}
      {list && (
        <ul className="card">
          {list.captures.map((entry) => (
            <CaptureItem key={entry.id} entry={entry} onChange={reload} />
          ))}
          {list.matchCount === 0 && (
            <li className="capture-none">
              {list.totalCount > 0
                ? 'No capture matches.'
                : 'Every launch and every tap is kept here. You can also drop a capture or a shared HTML file on this page.'}
            </li>
          )}
        </ul>
      )}
      {list && list.matchCount > list.captures.length && (
        <Button variant="quiet" onClick={() => setLimit(limit * 4)}>
          Show more of the other {formatCount(list.matchCount - list.captures.length)}
        </Button>
      )}
    </Section>
  );
}
