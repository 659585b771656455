import type { Stream } from '../capture/format.ts';
import type { CaptureHeader } from '../capture/header.ts';
import type { ExchangeState } from '../protocol/exchange.ts';
import type { MethodStats } from '../protocol/latencies.ts';
import type { Session } from '../protocol/session.ts';
import type { Report } from '../report/finding.ts';
import type { Rule } from '../report/rule.ts';

export const MAX_REQUEST_SPANS = 200;

export interface RequestSpan {
  row: number;
  method: string;
  startUs: number;
  /** Until the reply, or until now. */
  durationUs: number;
  state: ExchangeState;
  isError: boolean;
}

export type SessionSummary = Pick<
  Session,
  'isMcp' | 'era' | 'revision' | 'client' | 'server' | 'clientCapabilities' | 'serverCapabilities' | 'instructions'
>;

export interface WaitingSummary {
  pendingCount: number;
  /** With the requests whose reply was lost. */
  unansweredCount: number;
  /** The client's oldest pending request, unless it is meant to stay open. */
  oldest?: { method: string; sinceUs: number };
}

/** What follows from the capture's records alone. */
export interface Summary {
  header: Omit<CaptureHeader, 'fingerprints'>;
  report: Report;
  /** The rules that the report's findings are of. */
  rules: Pick<Rule, 'id' | 'stage' | 'explanation'>[];
  nowUs: number;
  /** The bytes of each stream. */
  sizes: Record<Stream, number>;
  exit: { code: number | null; signal: string | null } | null;
  session: SessionSummary;
  lists: Session['lists'];
  stats: MethodStats[];
  waiting: WaitingSummary;
}

/** What only the holder of the capture knows. */
export interface Standing {
  name: string | null;
  /** Whether it lies in the data folder, where it can be named and deleted. */
  isInLibrary: boolean;
  isLive: boolean;
  /** How much of the file has been analysed, from 0 to 1. */
  indexed: number;
  /** Why the rest of the file cannot be read. */
  readFailure: string | null;
  /** Null unless this backend runs the server now. */
  run: { isStdinOpen: boolean } | null;
  /** What the user must give before the command can be run again. */
  launchNeeds: { consent: boolean; envNames: string[] };
  /** The id of the capture that took this one's place. */
  successor: string | null;
  /** What each feature has published, by its name. */
  features: Record<string, unknown>;
}

export interface CaptureState extends Summary, Standing {
  /** Every request of a short capture, and the slowest of a long one. */
  requests: RequestSpan[];
}
