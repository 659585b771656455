import { FileX } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { toWireText } from '../../server/core/text/wire-text.ts';
import type { CaptureState } from '../../server/core/wire/capture-state.ts';
import type { Command, RowWindow, Selection } from '../../server/core/wire/feed.ts';
import { openCapture } from '../shell/route.ts';
import { Screen } from '../shell/screen.tsx';
import { Notice } from '../ui/notice.tsx';
import { Placeholder } from '../ui/placeholder.tsx';
import { Prose } from '../ui/prose.tsx';
import { CaptureBar } from './capture-bar.tsx';
import { CaptureContext, type CaptureHandle } from './capture-context.ts';
import type { CaptureSource } from './capture-source.ts';
import { titleOf } from './capture-title.ts';
import { ConnectionNotice } from './connection-notice.tsx';
import { LaunchDialog } from './launch-dialog.tsx';
import { useFeed } from './use-feed.ts';
import { Workbench } from './workbench.tsx';

interface LoadedCaptureProps {
  source: CaptureSource;
  state: CaptureState;
  window: RowWindow;
  selection: Selection | undefined;
  isDropped: boolean;
  send: (command: Command) => void;
}

function LoadedCapture({ source, state, window, selection, isDropped, send }: LoadedCaptureProps) {
  const [asking, setAsking] = useState<{ answer: (isConfirmed: boolean) => void }>();
  const path = `/captures/${source.id}`;
  const selected = selection?.view;

  const handle = useMemo<CaptureHandle>(
    () => ({
      id: source.id,
      path,
      state,
      isReadOnly: source.isReadOnly,
      source,
      selected,
      selectRow: (row) => send({ type: 'select', row }),
      readLine: async ({ stream, offset, length }) => toWireText(await source.readBytes(stream, offset, length)),
      confirmLaunch: async ({ always = false } = {}) => {
        const { consent, envNames } = state.launchNeeds;
        if (!always && !consent && envNames.length === 0) return true;
        return new Promise<boolean>((answer) => setAsking({ answer })).finally(() => setAsking(undefined));
      },
    }),
    [source, path, state, selected, send],
  );

  // Only a hand-over that happens while we watch is followed, so an earlier capture can still be looked at.
  const knownSuccessor = useRef(state.successor);
  useEffect(() => {
    if (state.successor !== null && state.successor !== knownSuccessor.current) openCapture(state.successor);
  }, [state.successor]);

  return (
    <CaptureContext value={handle}>
      <Screen title={titleOf(state)} bar={<CaptureBar isDropped={isDropped} />}>
        {isDropped && <ConnectionNotice />}
        {state.readFailure && <Notice tone="error">{state.readFailure}</Notice>}
        <Workbench window={window} selection={selection} send={send} />
      </Screen>
      {asking && <LaunchDialog path={path} state={state} onAnswer={asking.answer} />}
    </CaptureContext>
  );
}

export function CapturePage({ source }: { source: CaptureSource }) {
  const [{ state, window, selection, failure, isDropped }, send] = useFeed(source);
  if (failure === undefined && state && window) {
    return <LoadedCapture {...{ source, state, window, isDropped, send }} selection={selection ?? undefined} />;
  }
  return (
    <Screen title="Capture">
      {isDropped && <ConnectionNotice />}
      {failure !== undefined && (
        <Placeholder icon={FileX} title="This capture cannot be opened">
          <Prose text={failure} />
          {!source.isReadOnly && <a href="#/">Go to the launcher</a>}
        </Placeholder>
      )}
    </Screen>
  );
}
