import type { CaptureHeader } from '../capture/header.ts';
import type { Line, Place, Span } from '../framing/line.ts';
import type { Lifetime } from '../lifetime.ts';
import type { Exchange } from '../protocol/exchange.ts';
import type { Exchanges } from '../protocol/exchanges.ts';
import type { Message } from '../protocol/message.ts';
import type { Session } from '../protocol/session.ts';
import type { Waiting } from '../protocol/waiting.ts';
import type { Traffic } from '../traffic.ts';
import type { FaultLog } from './fault-log.ts';
import type { ClientReaction, Severity, Stage } from './finding.ts';
import type { OutputLog } from './output-log.ts';

/** A rule's page in the manual and in the inspector. Backticks enclose code. */
export interface Explanation {
  symptom: string;
  cause: string;
  fix: string;
  /** Where the specification, or the client that enforces it, says so. */
  spec: string;
}

/** Characters of a line, some bytes of a stream, or a moment. */
export type Evidence = Span | Place | { t: number; row?: number | undefined };

export interface Wording {
  message: string;
  fix: string;
  clients?: ClientReaction[];
}

/** A finding as a rule states it. */
export interface Draft extends Wording {
  at: Evidence;
  /** Tells a rule's findings apart. It must hold no captured text. */
  key?: string;
  severity?: Severity;
  count?: number;
  exchange?: Exchange;
  /** The id of the finding that this one follows from. */
  causedBy?: string;
  /** Whether this is why the client's open requests will get no reply. */
  explainsSilence?: boolean;
  /** Whether it destroyed or prevented an answer. By default, whether it explains a silence. */
  isBlocking?: boolean;
}

/** Everything that a rule may know. */
export interface Facts {
  header: CaptureHeader;
  lifetime: Lifetime;
  session: Session;
  exchanges: Exchanges;
  waiting: Waiting;
  traffic: Traffic;
  faults: FaultLog;
  output: OutputLog;
}

export interface RuleContext extends Facts {
  /**
   * Reports something that nothing later can undo. Repeats on one stream become one finding that marks every place,
   * and only the first is put into words.
   */
  report: (at: Span, describe: () => Wording & Partial<Draft>, key?: string) => void;
}

/** What the rules before this one have concluded. */
export interface Conclusions {
  /** By finding id. */
  has(id: string): boolean;
  /** The id of the first finding that explains why requests went unanswered. */
  readonly silenceCause: string | undefined;
}

export interface RuleListeners {
  message?: (message: Message) => void;
  /** Each finished line of any stream. */
  line?: (line: Line) => void;
  /** A line meant for people: stderr, or stray output. */
  output?: (line: Line) => void;
  /** The findings that hold now. It is asked afresh for each report, so a finding is withdrawn by leaving it out. */
  conclude?: (earlier: Conclusions) => Draft[];
}

export interface Rule {
  id: string;
  severity: Severity;
  /** The step of the checklist that it fails. Without one, the step of the request concerned. */
  stage?: Stage;
  explanation: Explanation;
  create(context: RuleContext): RuleListeners;
}
