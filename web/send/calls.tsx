import { ChevronLeft, ChevronRight, LoaderCircle } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { isLocatable } from '../../server/core/report/locatable.ts';
import { placeLabel } from '../../server/core/report/place-label.ts';
import { quote, sentences } from '../../server/core/report/wording.ts';
import { type CallDetail, type CallView, type Pollution, TALK, type TalkState } from '../../server/core/wire/send.ts';
import { api } from '../api/api.ts';
import { useLoaded } from '../api/use-resource.ts';
import { useCapture, useFeature } from '../capture/capture-context.ts';
import { useNowUs } from '../capture/use-now.ts';
import { LocateButton } from '../source/locate-button.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { Prose } from '../ui/prose.tsx';
import { formatClock, formatDuration } from '../ui/quantities.ts';
import { type Tone, ToneIcon } from '../ui/tone-icon.tsx';
import { useAction } from '../ui/use-action.ts';
import { WireText } from '../ui/wire-text.tsx';
import { ReplyView } from './reply-view.tsx';
import './calls.css';

const ENDINGS: Record<Exclude<CallView['state'], 'pending'>, { tone: Tone; word: string }> = {
  result: { tone: 'success', word: 'answered' },
  error: { tone: 'error', word: 'failed' },
  sent: { tone: 'neutral', word: 'sent' },
  cancelled: { tone: 'neutral', word: 'cancelled' },
  ended: { tone: 'error', word: 'got no reply' },
};

function Pending({ call: { row, sentUs, progress } }: { call: CallView }) {
  const { path } = useCapture();
  const nowUs = useNowUs(1000) ?? sentUs;
  const cancel = useAction(() => api.post(`${path}/cancel`, { row }));
  return (
    <div className="cluster">
      <Button onClick={cancel.run}>Cancel</Button>
      <span className="muted number">{formatClock(Math.max(0, nowUs - sentUs))}</span>
      {progress?.total !== undefined && <progress aria-label="Progress" value={progress.done} max={progress.total} />}
      {progress && (
        <span className="muted">
          <WireText text={progress.message ?? [progress.done, progress.total ?? []].flat().join(' of ')} />
        </span>
      )}
    </div>
  );
}

function PollutionNotice({ pollution: { finding: id, row, text, count } }: { pollution: Pollution }) {
  const { selectRow, state } = useCapture();
  const finding = state.report.findings.find((candidate) => candidate.id === id);
  if (!finding || finding.causedBy !== undefined) return null;
  const { rule, severity, source, sourceNote } = finding;
  const place = source && placeLabel(source.caller ?? source, state.header.cwd);
  // A finding's source is that of its first bytes, which an earlier call may have brought out.
  const isFirst = finding.row === row;
  return (
    <Notice tone={severity}>
      During this call, on stdout:{' '}
      <button type="button" className="call-link" title="Show in the timeline" onClick={() => selectRow(row)}>
        {rule}
      </button>
      {count > 1 && `, ${count} times`}
      <code className="call-excerpt truncate">
        <WireText text={text} />
      </code>
      {isFirst && <Prose text={sentences(place && `Written at ${quote(place, Infinity)}.`, sourceNote)} />}
      {isFirst && isLocatable(finding) && <LocateButton finding={finding} />}
    </Notice>
  );
}

function CallBody({ call }: { call: CallView }) {
  const { path, state } = useCapture();
  const faults = state.report.findings.map(({ count }) => count).join();
  const { value: detail, error } = useLoaded(`${call.state} ${faults}`, (signal) =>
    api.get<CallDetail>(`${path}/calls/${call.id}`, signal),
  );
  return (
    <>
      {call.state === 'pending' && <Pending call={call} />}
      {call.state === 'sent' && (
        <p className="muted">No reply is awaited. If the server gives one, it is in the timeline.</p>
      )}
      {detail?.pollution.map((pollution) => (
        <PollutionNotice key={pollution.finding} pollution={pollution} />
      ))}
      {(error ?? call.note) && (
        <Notice tone="warning">
          <Prose text={error ?? call.note ?? ''} />
        </Notice>
      )}
      {call.state !== 'pending' && detail?.reply !== undefined && <ReplyView reply={detail.reply} />}
    </>
  );
}

/** Brings an element into view when a new call is made, but not for the one that was there at first. */
function useRevealed(latestId: number | undefined) {
  const element = useRef<HTMLElement>(null);
  const [firstId] = useState(latestId);
  useEffect(() => {
    if (latestId !== firstId) element.current?.scrollIntoView({ block: 'nearest' });
  }, [latestId, firstId]);
  return element;
}

/** The outcome of the latest call, with a way back to earlier ones. */
export function Calls() {
  const { selectRow } = useCapture();
  const calls = useFeature<TalkState>(TALK)?.calls ?? [];
  const latestId = calls.at(-1)?.id;
  const [chosen, setChosen] = useState<{ id: number; latestId: number | undefined }>();
  const index = calls.findIndex(({ id }) => id === (chosen?.latestId === latestId ? chosen?.id : latestId));
  const call = calls[index];
  const card = useRevealed(latestId);
  if (!call) return null;

  const stepper = (to: CallView | undefined) => ({
    disabled: !to,
    onClick: () => to && setChosen({ id: to.id, latestId }),
  });
  const ending = call.state === 'pending' ? undefined : ENDINGS[call.state];
  return (
    <section ref={card} className="call card stack" aria-label="Result">
      <div className="call-head">
        {ending ? <ToneIcon tone={ending.tone} /> : <LoaderCircle className="spinner" />}
        <button
          type="button"
          className="call-link truncate"
          title="Show in the timeline"
          onClick={() => selectRow(call.row)}
        >
          <WireText text={call.title} />
        </button>
        <output className="muted">
          {ending?.word ?? 'pending'}
          {call.latencyUs !== undefined && ` in ${formatDuration(call.latencyUs)}`}
        </output>
        {calls.length > 1 && (
          <>
            <IconButton label="Earlier call" icon={ChevronLeft} {...stepper(calls[index - 1])} />
            <IconButton label="Later call" icon={ChevronRight} {...stepper(calls[index + 1])} />
          </>
        )}
      </div>
      <CallBody key={call.id} call={call} />
    </section>
  );
}
