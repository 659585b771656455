import type { ListKey } from '../protocol/methods.ts';
import type { Finding } from '../report/finding.ts';

/** One value that differs. Each side is short, printable JSON without credentials, and absent where the value is. */
export interface Difference {
  /** Such as `inputSchema.properties.city.type`. Empty for the whole value. */
  path: string;
  before?: string;
  after?: string;
}

/** A finding that the later run had no chance to show again. */
export interface Untested {
  finding: Finding;
  /** A sentence in which backticks enclose code. */
  reason: string;
}

/** Root causes only: what follows from a fault comes and goes with it. */
export interface FindingChanges {
  fixed: Finding[];
  /** As the later capture words them. */
  remaining: Finding[];
  new: Finding[];
  untested: Untested[];
}

export interface ListChange {
  list: ListKey;
  name: string;
  change: 'added' | 'removed' | 'changed';
  differences: Difference[];
}

export type ReplyState = 'result' | 'error' | 'lost' | 'none';

/** The same request, answered otherwise. */
export interface ReplyChange {
  /** `tools/call get_forecast`. */
  name: string;
  /** Of the first such request in the later capture. */
  row: number;
  /** How many requests of this name changed in this way. */
  count: number;
  before: ReplyState;
  after: ReplyState;
  differences: Difference[];
}

export interface ReplyChanges {
  /** The requests that both captures hold. */
  compared: number;
  /** Whether a method had more requests than are compared. */
  isPartial: boolean;
  changed: ReplyChange[];
}

/** The mean time to a reply. */
export interface LatencyChange {
  name: string;
  beforeUs: number;
  afterUs: number;
  /** Absent when the difference is within what two runs of one server show. */
  trend?: 'faster' | 'slower';
}

export interface Comparison {
  findings: FindingChanges;
  /** The revision, the server's name and version, its capabilities and its instructions. */
  session: Difference[];
  lists: ListChange[];
  replies: ReplyChanges;
  latency: LatencyChange[];
}
