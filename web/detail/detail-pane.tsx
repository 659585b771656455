import { PanelRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { useCapture } from '../capture/capture-context.ts';
import { type FindingFocus, FindingsTab } from '../findings/findings-tab.tsx';
import { Overview } from '../overview/overview.tsx';
import { useShortcut } from '../shell/use-shortcut.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Placeholder } from '../ui/placeholder.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { useStored } from '../ui/use-stored.ts';
import type { ShowFinding } from '../verdict/verdict-banner.tsx';
import { type LineFormat, LineTab } from './line-tab.tsx';

export type DetailTab = LineFormat | 'findings' | 'overview';

interface DetailPaneProps {
  tab: DetailTab;
  onTab: (tab: DetailTab) => void;
  focus: FindingFocus | undefined;
  onShow: ShowFinding;
  /** The pane for talking to the server. */
  side?: ReactNode;
}

function SelectedRow({ format }: { format: LineFormat }) {
  const { selected } = useCapture();
  if (selected?.type === 'line') return <LineTab line={selected} format={format} />;
  return <Placeholder>{selected?.text ?? 'Select a row to see its bytes.'}</Placeholder>;
}

export function DetailPane({ tab, onTab, focus, onShow, side }: DetailPaneProps) {
  const { state, isReadOnly } = useCapture();
  const { findings, verdict } = state.report;
  const [isSideOpen, setIsSideOpen] = useStored('side', false);
  const hasSide = side !== undefined && !isReadOnly;
  const toggleSide = () => setIsSideOpen(!isSideOpen);
  useShortcut('1', () => onTab('message'));
  useShortcut('2', () => onTab('raw'));
  useShortcut('3', () => onTab('hex'));
  useShortcut('4', () => onTab('findings'));
  useShortcut('5', () => onTab('overview'));
  useShortcut('s', toggleSide);

  const tabs: { id: DetailTab; title: ReactNode; content: ReactNode }[] = [
    { id: 'message', title: 'Message', content: <SelectedRow format="message" /> },
    { id: 'raw', title: 'Raw', content: <SelectedRow format="raw" /> },
    { id: 'hex', title: 'Hex', content: <SelectedRow format="hex" /> },
    {
      id: 'findings',
      title: <>Findings {findings.length > 0 && <Badge tone={verdict?.severity}>{findings.length}</Badge>}</>,
      content: <FindingsTab focus={focus} onShow={onShow} />,
    },
    { id: 'overview', title: 'Overview', content: <Overview /> },
  ];
  const sideToggle = (
    <Button variant="quiet" icon={PanelRight} aria-pressed={isSideOpen} onClick={toggleSide}>
      Send
    </Button>
  );
  return (
    <Group orientation="horizontal">
      <Panel id="tabs" minSize={380}>
        <Tabs
          label="Details"
          value={tabs.some(({ id }) => id === tab) ? tab : 'message'}
          onChange={onTab}
          tabs={tabs}
          aside={hasSide && sideToggle}
        />
      </Panel>
      {hasSide && isSideOpen && (
        <>
          <Separator className="splitter" aria-label="Resize the Send pane" />
          <Panel id="side" defaultSize="42%" minSize={340}>
            {side}
          </Panel>
        </>
      )}
    </Group>
  );
}
