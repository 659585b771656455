import { createContext, use } from 'react';
import type { CaptureState } from '../../server/core/wire/capture-state.ts';
import type { LineView, RowView } from '../../server/core/wire/row-view.ts';
import type { CaptureSource } from './capture-source.ts';

export interface CaptureHandle {
  id: string;
  /** Where the capture's routes are, for `api`. */
  path: string;
  state: CaptureState;
  /** There is no backend: the capture is in the page's memory. */
  isReadOnly: boolean;
  source: CaptureSource;
  selected: RowView | undefined;
  /** Selects a row and brings it into view. */
  selectRow: (row: number) => void;
  /** A line's whole wire text. */
  readLine: (line: LineView) => Promise<string>;
  /** Whether the capture's command may be run. Asks the user first when it is foreign or lacks variables. */
  confirmLaunch: (options?: { always?: boolean }) => Promise<boolean>;
}

export const CaptureContext = createContext<CaptureHandle | undefined>(undefined);

export function useCapture(): CaptureHandle {
  const capture = use(CaptureContext);
  if (!capture) throw new Error('useCapture needs a CapturePage above it');
  return capture;
}

/** What the backend has published about this capture under a name. `Value` is its type in `server/core/wire`. */
// oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- the wire is trusted, as in `api`
export function useFeature<Value>(name: string): Value | undefined {
  return useCapture().state.features[name] as Value | undefined;
}
