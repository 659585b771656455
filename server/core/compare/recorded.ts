import type { Analysis } from '../analysis.ts';
import type { Capture } from '../capture/capture.ts';
import type { Stream } from '../capture/format.ts';
import { NO_CONVERSATION } from '../framing/frame.ts';
import { StreamReader } from '../framing/stream-reader.ts';
import { isReply, type Message, messagesOf } from '../protocol/message.ts';
import { looseId } from '../protocol/request-id.ts';

/** How far the rest of a message is looked for, when it does not end on its first line. */
const MAX_FOLLOWING_ROWS = 100_000;

/** A capture whose header has been read. */
export interface Recorded {
  readonly capture: Capture;
  readonly analysis: Analysis;
}

/** The messages in some wire text, recovered where they are damaged. */
export function messagesIn(text: string, stream: Stream): Message[] {
  const messages: Message[] = [];
  const reader = new StreamReader(
    stream,
    {
      frame(frame) {
        for (const message of messagesOf(frame)) messages.push(message);
      },
      fault() {},
      header() {},
    },
    { ...NO_CONVERSATION, awaits: () => true },
  );
  reader.push(text, 0);
  if (reader.isUndecided) reader.settle(true);
  return messages;
}

/** The messages that begin on a row. The analysis keeps no payloads, so they are read back. */
export function messagesAt({ capture, analysis }: Recorded, row: number): Message[] {
  const { timeline } = analysis;
  const stream = timeline.streamOf(row);
  if (stream === undefined) return [];
  const start = timeline.offsetOf(row);
  const read = (last: number) => {
    const text = capture.readText(stream, start, timeline.offsetOf(last) + timeline.lengthOf(last) - start);
    return messagesIn(`${text}\n`, stream);
  };
  const onRow = read(row);
  if (onRow.at(-1)?.frame.isExact) return onRow;

  let last = row;
  for (let next = row + 1; next < Math.min(timeline.length, row + MAX_FOLLOWING_ROWS); next++) {
    if (timeline.streamOf(next) !== stream) continue;
    if (timeline.kindOf(next) !== 'text') break;
    last = next;
  }
  return last === row ? onRow : read(last);
}

/** The reply to a request on a row. Its line may hold other messages too. */
export function replyTo(recorded: Recorded, row: number, { id }: Pick<Message, 'id'>): Message | undefined {
  const replyRow = recorded.analysis.timeline.partnerOf(row);
  const replies = replyRow === undefined ? [] : messagesAt(recorded, replyRow).filter(isReply);
  const fits = (reply: Message) => id !== undefined && reply.id !== undefined && looseId(reply.id) === looseId(id);
  return replies.find(fits) ?? replies[0];
}

export function isClientRequest({ timeline }: Analysis, row: number): boolean {
  return timeline.kindOf(row) === 'request' && timeline.streamOf(row) === 'stdin';
}

/** `tools/call get_forecast`, for a request that was read back and so has no exchange. */
export function requestName({ method = '', params }: Pick<Message, 'method' | 'params'>): string {
  const subject = method === 'tools/call' || method === 'prompts/get' ? params?.['name'] : undefined;
  return typeof subject === 'string' ? `${method} ${subject}` : method;
}
