import { z } from 'zod';
import type { CaptureState } from './capture-state.ts';
import { MAX_FILTER_LENGTH, MAX_WINDOW_ROWS } from './feed-limits.ts';
import type { RowView } from './row-view.ts';

const index = z.int().nonnegative();

/** What the page asks of a capture. Each command lets one more frame be sent, so a stalled tab is sent nothing. */
export const commandSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('view'), first: z.union([index, z.literal('end')]), count: index.max(MAX_WINDOW_ROWS) }),
  z.object({ type: z.literal('filter'), text: z.string().max(MAX_FILTER_LENGTH) }),
  z.object({ type: z.literal('select'), row: index.nullable() }),
  z.object({ type: z.literal('move'), by: z.int() }),
  z.object({ type: z.literal('seek-finding'), direction: z.literal([1, -1]) }),
]);

export type Command = z.infer<typeof commandSchema>;

/** The rows in view. An index counts the rows that the filter shows; a row number counts all. */
export interface RowWindow {
  filter: string;
  /** How much of the capture the filter has searched, from 0 to 1. */
  searched: number;
  rowCount: number;
  shownCount: number;
  first: number;
  rows: RowView[];
}

export interface Selection {
  view: RowView;
  /** Null while the filter hides the row. */
  index: number | null;
  /** Rises with each command that should bring the row into view. */
  turn: number;
}

/** Only what differs from the frame before. */
export interface Frame {
  state?: Partial<CaptureState>;
  window?: RowWindow;
  selection?: Selection | null;
  /** Why the capture cannot be shown. No frame follows. */
  failure?: string;
}
