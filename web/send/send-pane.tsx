import { PencilLine, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { toWireText } from '../../server/core/text/wire-text.ts';
import type { LineView } from '../../server/core/wire/row-view.ts';
import { api } from '../api/api.ts';
import { useCapture } from '../capture/capture-context.ts';
import { formatJson } from '../detail/format-json.ts';
import { formatMessages } from '../detail/line-content.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { CodeView } from '../ui/code-view.tsx';
import { Notice } from '../ui/notice.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { useAction } from '../ui/use-action.ts';
import { Calls } from './calls.tsx';
import { OfferTab } from './offer-tab.tsx';
import { RawTab } from './raw-tab.tsx';
import { RootsTab } from './roots-tab.tsx';
import { SendForm, useCanSend } from './send-form.tsx';
import { useDraft } from './use-draft.ts';
import './send-pane.css';

type Mode = 'form' | 'json' | 'raw' | 'roots';

/** What can be done with the client's message that is selected in the timeline. */
function SelectionActions({ line, onEdit }: { line: LineView; onEdit: (json: string) => void }) {
  const { path, source } = useCapture();
  const canSend = useCanSend();
  const cancel = useAction(() => api.post(`${path}/cancel`, { row: line.row }));
  const edit = useAction(async () => {
    const { offset, length } = line.message ?? line;
    const text = toWireText(await source.readBytes('stdin', offset, length));
    onEdit(formatMessages(text) ?? text);
  });
  const isOpen = (line.state === 'pending' || line.state === 'unanswered') && canSend;
  return (
    <>
      {isOpen && <IconButton label="Cancel the selected request" icon={X} onClick={cancel.run} />}
      <Button variant="quiet" icon={PencilLine} onClick={edit.run}>
        Edit and resend
      </Button>
    </>
  );
}

export function SendPane() {
  const { path, selected, state } = useCapture();
  const canSend = useCanSend();
  const [mode, setMode] = useDraft<Mode>('mode', () => 'form');
  const [json, setJson] = useDraft('json', () => formatJson('{"method":"tools/list","params":{}}'));
  const send = (message: string) => api.post(`${path}/calls`, { json: message });
  const isOwnMessage = selected?.type === 'line' && selected.stream === 'stdin' && /request|notif/.test(selected.kind);

  function edit(message: string): void {
    setJson(formatJson(message));
    setMode('json');
  }

  const editors: Record<Mode, [string, ReactNode]> = {
    form: ['Form', <OfferTab key="form" onSend={send} onEdit={edit} />],
    json: [
      'JSON',
      <SendForm
        key="json"
        label="JSON"
        onSend={() => send(json)}
        aside={<span className="muted">A request gets a fresh id.</span>}
      >
        <CodeView label="Message" text={json} onChange={setJson} />
      </SendForm>,
    ],
    raw: ['Raw', <RawTab key="raw" />],
    roots: ['Roots', <RootsTab key="roots" />],
  };
  const tabs = Object.entries(editors).map(([id, [title, editor]]) => ({
    id: id as Mode,
    title,
    content: (
      <div className="send-body">
        <div className="stack">
          {!canSend && (
            <Notice tone="info">
              {state.isLive && !state.run
                ? 'Another client owns this server. Replay the capture to get one of your own.'
                : 'The server is not listening. Restart or replay it, and what you type here is kept.'}
            </Notice>
          )}
          {editor}
        </div>
        <Calls />
      </div>
    ),
  }));

  return (
    <section className="send-pane" aria-label="Send">
      <Tabs
        label="What to send"
        tabs={tabs}
        value={mode}
        onChange={setMode}
        aside={isOwnMessage && <SelectionActions line={selected} onEdit={edit} />}
      />
    </section>
  );
}
