import { useDeferredValue, useState } from 'react';
import { Group, type Layout, Panel, Separator } from 'react-resizable-panels';
import type { Command, RowWindow, Selection } from '../../server/core/wire/feed.ts';
import { DetailPane, type DetailTab } from '../detail/detail-pane.tsx';
import type { FindingFocus } from '../findings/findings-tab.tsx';
import { ComparisonBar } from '../replay/comparison-bar.tsx';
import { WatchBar } from '../replay/watch-bar.tsx';
import { SendPane } from '../send/send-pane.tsx';
import { ServerQuestions } from '../send/server-questions.tsx';
import { FilterBar } from '../timeline/filter-bar.tsx';
import { TimelinePane } from '../timeline/timeline-pane.tsx';
import { useStored } from '../ui/use-stored.ts';
import { type ShowFinding, VerdictBanner } from '../verdict/verdict-banner.tsx';
import { useCapture, useFeature } from './capture-context.ts';
import { DemoBar } from './demo-bar.tsx';
import './workbench.css';

interface WorkbenchProps {
  window: RowWindow;
  selection: Selection | undefined;
  send: (command: Command) => void;
}

export function Workbench({ window, selection, send }: WorkbenchProps) {
  const { state, selectRow } = useCapture();
  const demo = useFeature<string>('demo');
  const [filter, setFilter] = useState('');
  const [chosenTab, setTab] = useState<DetailTab>();
  const [focus, setFocus] = useState<FindingFocus>();
  const [layout, setLayout] = useStored<Layout>('layout', { rows: 52, details: 48 });
  // The rows are painted first, and the details in the next frame.
  const hasDetails = useDeferredValue(true, false);
  const tab = chosenTab ?? (state.report.verdict ? 'findings' : 'overview');

  function changeFilter(text: string): void {
    setFilter(text);
    send({ type: 'filter', text });
  }

  const showFinding: ShowFinding = ({ id, row }, part) => {
    setTab('findings');
    setFocus({ id, part });
    if (row !== undefined) selectRow(row);
  };

  function onPick(): void {
    setFocus(undefined);
    if (tab === 'findings' || tab === 'overview') setTab('message');
  }

  function seekFinding(direction: 1 | -1): void {
    setFocus(undefined);
    if (tab === 'overview') setTab('findings');
    send({ type: 'seek-finding', direction });
  }

  return (
    <>
      {demo !== undefined && <DemoBar current={demo} />}
      <VerdictBanner onShow={showFinding} />
      <ComparisonBar />
      <WatchBar />
      <Group className="workbench" orientation="vertical" defaultLayout={layout} onLayoutChanged={setLayout}>
        <Panel id="rows" className="workbench-panel" minSize={110}>
          <FilterBar
            filter={filter}
            window={window}
            isSelectionHidden={selection?.index === null && window.searched === 1}
            onChange={changeFilter}
            onSeek={seekFinding}
          />
          <TimelinePane
            window={window}
            selection={selection}
            send={send}
            onFilter={(term) => changeFilter(`${filter} ${term}`.trim())}
            onPick={onPick}
          />
        </Panel>
        <Separator className="splitter" aria-label="Resize the details" />
        <Panel id="details" minSize={32}>
          {hasDetails && <DetailPane tab={tab} onTab={setTab} focus={focus} onShow={showFinding} side={<SendPane />} />}
        </Panel>
      </Group>
      <ServerQuestions />
    </>
  );
}
