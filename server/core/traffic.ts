import type { Stream } from './capture/format.ts';
import type { Fault, Frame } from './framing/frame.ts';
import { LineSplitter } from './framing/line-splitter.ts';
import type { Line } from './framing/line.ts';
import { StreamReader, type StreamSink } from './framing/stream-reader.ts';
import type { Exchanges } from './protocol/exchanges.ts';
import { sideOf } from './protocol/message.ts';
import { StderrReplies } from './protocol/stderr-replies.ts';
import type { Timeline } from './timeline/timeline.ts';

/**
 * How long a stream must pause before its unfinished bytes are judged. Our client goes on once a reply is recovered,
 * so a shorter pause would make the next reply overtake a newline that is only late.
 */
const PAUSE_US = 900e3;

export type MessageStream = 'stdin' | 'stdout';
export const MESSAGE_STREAMS: readonly MessageStream[] = ['stdout', 'stdin'];

/** The first message on a stream in each framing. */
export interface Framings {
  header?: Line;
  line?: Frame;
}

/** Reads the three streams, and judges the undecided bytes of one whenever it pauses or ends. */
export class Traffic {
  readonly framings: Record<MessageStream, Framings> = { stdin: {}, stdout: {} };
  readonly #sink: Required<StreamSink>;
  readonly #readers: Record<MessageStream, StreamReader>;
  readonly #stderr: LineSplitter;
  readonly #stderrReplies: StderrReplies;
  /** When each stream last had bytes that have not been settled since. */
  readonly #unsettledUs = { stdin: Infinity, stdout: Infinity, stderr: Infinity };
  readonly #lastChunkUs = { stdin: 0, stdout: 0 };
  readonly #hasEnded = { stdin: false, stdout: false };

  constructor(sink: Required<StreamSink>, exchanges: Exchanges, timeline: Timeline) {
    this.#sink = sink;
    const readerOf = (stream: MessageStream): StreamReader => {
      const header = (line: Line): void => {
        this.framings[stream].header ??= line;
        sink.header(line);
      };
      const streamSink = { ...sink, header, frame: (frame: Frame) => this.#frame(stream, frame) };
      return new StreamReader(stream, streamSink, exchanges.conversation(sideOf(stream)), timeline);
    };
    this.#readers = { stdin: readerOf('stdin'), stdout: readerOf('stdout') };
    this.#stderrReplies = new StderrReplies(exchanges);
    this.#stderr = new LineSplitter('stderr', timeline, (line) => {
      sink.line(line);
      this.#stderrReplies.push(line);
    });
  }

  get provisionalFaults(): Fault[] {
    return [...this.#readers.stdin.provisionalFaults, ...this.#readers.stdout.provisionalFaults];
  }

  sizeOf(stream: Stream): number {
    return stream === 'stderr' ? this.#stderr.size : this.#readers[stream].size;
  }

  /** When the last byte of the frame that is being passed on arrived, which may be well before it was judged. */
  arrivalOf({ line }: Frame): number {
    return line.stream === 'stderr' ? line.timeUs : this.#lastChunkUs[line.stream];
  }

  /** The line that has no newline yet. */
  tail(stream: Stream): Line | undefined {
    return stream === 'stderr' ? this.#stderr.tail() : this.#readers[stream].tail();
  }

  push(stream: Stream, text: string, nowUs: number): void {
    if (stream === 'stderr') {
      this.#stderr.push(text, nowUs);
      this.#unsettledUs.stderr = this.#stderr.hasTail ? nowUs : Infinity;
      return;
    }
    const reader = this.#readers[stream];
    this.#lastChunkUs[stream] = nowUs;
    reader.push(text, nowUs);
    this.#unsettledUs[stream] = reader.isUndecided ? nowUs : Infinity;
  }

  passTime(nowUs: number): void {
    const pausedSinceUs = nowUs - PAUSE_US;
    if (this.#unsettledUs.stdin <= pausedSinceUs) this.#settle('stdin');
    if (this.#unsettledUs.stdout <= pausedSinceUs) this.#settle('stdout');
    if (this.#unsettledUs.stderr <= pausedSinceUs) this.#settleStderr();
    if (this.#stderrReplies.isWaiting) for (const frame of this.#stderrReplies.takeDue(nowUs)) this.#sink.frame(frame);
  }

  end(stream: MessageStream): void {
    this.#hasEnded[stream] = true;
    this.#settle(stream);
  }

  #settle(stream: MessageStream): void {
    this.#unsettledUs[stream] = Infinity;
    this.#readers[stream].settle(this.#hasEnded[stream]);
  }

  #settleStderr(): void {
    this.#unsettledUs.stderr = Infinity;
    const tail = this.#stderr.tail();
    if (tail) this.#stderrReplies.push(tail);
  }

  #frame(stream: MessageStream, frame: Frame): void {
    if (!frame.hasHeader) this.framings[stream].line ??= frame;
    const peer = this.framings[stream === 'stdin' ? 'stdout' : 'stdin'];
    const peerFramesOtherwise = frame.hasHeader ? peer.line && !peer.header : peer.header && !peer.line;
    if (peerFramesOtherwise) frame.fate.damage ??= 'content-length-framing';
    this.#sink.frame(frame);
  }
}
