import { chunkText } from './capture/chunk.ts';
import type { CaptureRecord, EventRecord, Stream } from './capture/format.ts';
import type { CaptureHeader } from './capture/header.ts';
import type { Fault, Frame } from './framing/frame.ts';
import { type Line, placeOf } from './framing/line.ts';
import { Lifetime } from './lifetime.ts';
import { EchoDetector } from './protocol/echo.ts';
import { envelopeProblem } from './protocol/envelope.ts';
import type { Exchange } from './protocol/exchange.ts';
import { Exchanges } from './protocol/exchanges.ts';
import { Latencies } from './protocol/latencies.ts';
import { type Message, messagesOf, sideOf } from './protocol/message.ts';
import { Session } from './protocol/session.ts';
import { Waiting } from './protocol/waiting.ts';
import { checklistOf } from './report/checklist.ts';
import { FaultLog, findingId } from './report/fault-log.ts';
import type { Report } from './report/finding.ts';
import { MarkedRows } from './report/marked-rows.ts';
import { OutputLog } from './report/output-log.ts';
import { RuleRunner } from './report/rule-runner.ts';
import type { Facts } from './report/rule.ts';
import { RULES } from './report/rules.ts';
import { rank } from './report/verdict.ts';
import { plural } from './report/wording.ts';
import { Marks } from './timeline/marks.ts';
import { Timeline } from './timeline/timeline.ts';
import { Traffic } from './traffic.ts';

/** The index takes some 60 bytes a line, and a server that prints in a loop must not take the machine's memory. */
const MAX_ROWS = 20e6;

/** The events that happened to the process, and so have a row. The others are time, or evidence from elsewhere. */
const SHOWN_EVENTS = new Set<EventRecord['event']>(['spawn-failed', 'end', 'signal', 'exit', 'gap']);

/** Everything that follows from a capture's records: records in, rows and a report out, at any moment. */
export class Analysis implements Facts {
  readonly header: CaptureHeader;
  readonly timeline = new Timeline();
  readonly lifetime = new Lifetime();
  readonly session = new Session();
  readonly latencies = new Latencies();
  readonly exchanges: Exchanges;
  readonly waiting: Waiting;
  readonly traffic: Traffic;
  readonly faults: FaultLog;
  readonly output = new OutputLog(() => this.#unfinishedOutput());
  /** Whether further chunks are left unread. */
  isFull = false;
  readonly #settledMarks = new Marks();
  readonly #echoes = new EchoDetector();
  readonly #rules: RuleRunner;
  readonly #observers = new Set<(message: Message) => void>();
  #report: Report | undefined;
  #marks: MarkedRows | undefined;

  constructor(header: CaptureHeader) {
    this.header = header;
    this.exchanges = new Exchanges(header.timeoutMs);
    const { exchanges, session, lifetime, timeline, output } = this;
    this.waiting = new Waiting({ exchanges, session, lifetime, timeline, timeoutMs: header.timeoutMs });
    this.traffic = new Traffic(
      {
        line: (line) => this.#line(line),
        frame: (frame) => this.#frame(frame),
        fault: (fault) => this.#fault(fault),
        header: (line) => timeline.label(line.row, 'header'),
      },
      exchanges,
      timeline,
    );
    this.faults = new FaultLog(this.#settledMarks, () =>
      this.traffic.provisionalFaults.map((fault) => ({ fault, during: this.#during(fault) })),
    );
    const { waiting, traffic, faults } = this;
    this.#rules = new RuleRunner(
      RULES,
      { header, lifetime, session, exchanges, waiting, traffic, faults, output },
      this.#settledMarks,
    );
  }

  get nowUs(): number {
    return this.lifetime.nowUs;
  }

  /** The places of the current report's findings. */
  get marks(): MarkedRows {
    const provisional = (fault: Fault) => ({ ...placeOf(fault), finding: findingId(fault.kind, fault.line.stream) });
    this.#marks ??= new MarkedRows(
      this.#settledMarks,
      this.report().findings,
      this.traffic.provisionalFaults.map(provisional),
    );
    return this.#marks;
  }

  /** Bytes so far. */
  sizeOf(stream: Stream): number {
    return this.traffic.sizeOf(stream);
  }

  /** Calls back with each later message, once it is paired. Returns the way to stop. */
  observe(observer: (message: Message) => void): () => void {
    this.#observers.add(observer);
    return () => this.#observers.delete(observer);
  }

  push(record: CaptureRecord): void {
    this.#report = this.#marks = undefined;
    const nowUs = Math.max(this.lifetime.nowUs, record.t);
    this.lifetime.nowUs = nowUs;
    this.traffic.passTime(nowUs);
    if ('event' in record) this.#event(record);
    else if (this.timeline.length < MAX_ROWS) this.traffic.push(record.stream, chunkText(record), nowUs);
    else if (!this.isFull) {
      this.isFull = true;
      this.#event({ t: nowUs, event: 'gap', reason: `only its first ${plural(MAX_ROWS, 'line')} are read` });
    }
  }

  /** Judges what is still undecided, because the capture has no more traffic. */
  settle(): void {
    this.#report = this.#marks = undefined;
    this.lifetime.isComplete = true;
    this.traffic.passTime(Number.MAX_VALUE);
  }

  report(): Report {
    if (!this.#report) {
      const { verdict, findings } = rank(this.#rules.conclude(), this.lifetime);
      this.#report = { verdict, findings, checklist: checklistOf(findings, RULES, this, this.latencies.all()) };
    }
    return this.#report;
  }

  #event(event: EventRecord): void {
    if (event.event === 'tick') return;
    if (event.event === 'end' && event.of !== 'stderr') this.traffic.end(event.of);
    if (event.event === 'exit') {
      this.traffic.end('stdout');
      this.settle();
    }
    const isShown = SHOWN_EVENTS.has(event.event) && (event.event !== 'end' || event.of === 'stdin');
    this.lifetime.add(event, isShown ? this.timeline.addEvent(event) : undefined);
  }

  #line(line: Line): void {
    this.#rules.line(line);
    if (line.stream === 'stderr') this.#output(line);
  }

  #output(line: Line): void {
    this.output.add(line);
    this.#rules.output(line);
  }

  #unfinishedOutput(): Line[] {
    const stray = this.traffic.provisionalFaults.filter(isStrayOutput).map(({ line }) => line);
    const stderr = this.traffic.tail('stderr');
    return stderr ? [...stray, stderr] : stray;
  }

  #fault(fault: Fault): void {
    this.faults.add(fault, this.#during(fault));
    this.exchanges.noteNonsense(sideOf(fault.line.stream));
    if (isStrayOutput(fault)) this.#output(fault.line);
  }

  #during({ line }: Fault): Exchange | undefined {
    const { latest } = this.exchanges;
    const wasOpen = latest && latest.request.row < line.row && (latest.reply?.place.row ?? Infinity) >= line.row;
    return wasOpen ? latest : undefined;
  }

  #frame(frame: Frame): void {
    for (const message of messagesOf(frame)) {
      if (message.sender === 'client') this.#echoes.remember(message);
      else if (this.#echoes.isEcho(message, this.session.isMcp)) {
        this.#fault({ kind: 'echoed-input', line: frame.line, start: frame.start, end: frame.end });
        continue;
      }
      this.#message(message);
    }
  }

  #message(message: Message): void {
    const { frame } = message;
    message.problem = envelopeProblem(message, this.session);
    if (message.problem) {
      frame.fate.damage ??= 'invalid-message';
      this.exchanges.noteNonsense(message.sender);
    }
    this.exchanges.push(message, this.traffic.arrivalOf(frame));
    this.session.push(message);
    this.latencies.push(message);

    const { exchange } = message;
    this.timeline.label(frame.line.row, message.kind, message.method ?? exchange?.method);
    if (exchange?.reply) this.timeline.pair(exchange.request.row, frame.line.row);
    this.#rules.message(message);
    for (const observer of this.#observers) observer(message);
  }
}

function isStrayOutput({ kind, line }: Fault): boolean {
  return line.stream === 'stdout' && (kind === 'stray-text' || kind === 'stray-json');
}
