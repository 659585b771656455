import { useCallback, useEffect, useRef, useState } from 'react';
import type { CaptureState } from '../../server/core/wire/capture-state.ts';
import type { Command, Frame, RowWindow, Selection } from '../../server/core/wire/feed.ts';
import type { CaptureSource, Connection } from './capture-source.ts';

export interface Snapshot {
  state?: CaptureState;
  window?: RowWindow;
  selection?: Selection | null;
  failure?: string;
  isDropped: boolean;
}

function apply(snapshot: Snapshot, { state, ...rest }: Frame): Snapshot {
  // A feed's first frame has every key of the state.
  const merged = state ? ({ ...snapshot.state, ...state } as CaptureState) : snapshot.state;
  return { ...snapshot, ...rest, state: merged, isDropped: false };
}

/** What a capture's feed has sent so far, and a way to command it. Both survive a dropped connection. */
export function useFeed(source: CaptureSource): [Snapshot, (command: Command) => void] {
  const [snapshot, setSnapshot] = useState<Snapshot>({ isDropped: false });
  const connection = useRef<Connection>(undefined);
  const standing = useRef(new Map<Command['type'], Command>());

  useEffect(() => {
    const commands = standing.current;
    const opened = source.connect({
      onOpen() {
        for (const command of commands.values()) opened.send(command);
        opened.send({ type: 'ready' });
      },
      onFrame(frame) {
        setSnapshot((previous) => apply(previous, frame));
        if (frame.selection !== undefined)
          commands.set('select', { type: 'select', row: frame.selection?.view.row ?? null });
        if (frame.failure !== undefined) opened.close();
        // A hidden or busy tab paints nothing, so it asks for nothing.
        else requestAnimationFrame(() => opened.send({ type: 'ready' }));
      },
      onDrop: () => setSnapshot((previous) => ({ ...previous, isDropped: true })),
    });
    connection.current = opened;
    return () => opened.close();
  }, [source]);

  const send = useCallback((command: Command) => {
    if (command.type === 'view' || command.type === 'filter') standing.current.set(command.type, command);
    connection.current?.send(command);
  }, []);

  return [snapshot, send];
}
