import { z } from 'zod';
import type { JsonObject } from '../text/json.ts';

export const LINE_ENDINGS = ['\n', '\r\n', ''] as const;

/** A message as JSON text. The envelope, a fresh id and the modern `_meta` are filled in. */
export const messageRequestSchema = z.object({ json: z.string() });
/** In `text`, `\xNN` is one byte. */
export const rawRequestSchema = z.object({ text: z.string(), ending: z.enum(LINE_ENDINGS) });
/** By the row of a request, which need not have come from the send pane. */
export const cancelRequestSchema = z.object({ row: z.int().nonnegative() });
export const rootsRequestSchema = z.object({ folders: z.array(z.string()) });
export const answerSchema = z.union([
  z.object({ result: z.record(z.string(), z.unknown()) }),
  z.object({ error: z.object({ code: z.int(), message: z.string() }) }),
]);

export type RawRequest = z.infer<typeof rawRequestSchema>;
export type UserAnswer = z.infer<typeof answerSchema>;

/** Something that the user sent. It takes several requests when the server wants input or starts a task. */
export interface CallView {
  id: number;
  title: string;
  /** `sent` needs no reply. `ended` got none before the server left. */
  state: 'pending' | 'sent' | 'result' | 'error' | 'cancelled' | 'ended';
  /** The timeline rows of its first request, and of its last reply or whatever else came before its end. */
  row: number;
  endRow?: number;
  sentUs: number;
  latencyUs?: number;
  progress?: { done: number; total?: number; message?: string };
  /** What else there is to know about how it ended. Backticks enclose code. */
  note?: string;
}

/** Offending bytes that appeared while a call was open. */
export interface Pollution {
  /** The id of the finding. */
  finding: string;
  row: number;
  text: string;
  count: number;
}

export interface CallDetail {
  /** The last reply, as it was written. */
  reply: string | undefined;
  pollution: Pollution[];
}

/** Something that the server asked, and that only a person can answer. */
export interface Question {
  id: number;
  method: string;
  params: JsonObject;
}

/** Published under the name `send`, for a server that we launched. */
export interface TalkState {
  /** Oldest first. */
  calls: CallView[];
  questions: Question[];
  roots: string[];
  /** The server has announced a change since it last gave a list. */
  areListsStale: boolean;
}

/** The methods that need a person, each with its answer for one who walks away. */
export const DISMISSALS = new Map<string, UserAnswer>([
  ['elicitation/create', { result: { action: 'cancel' } }],
  ['sampling/createMessage', { error: { code: -1, message: 'The user rejected the sampling request' } }],
]);

/** The feature that holds the `TalkState`. */
export const TALK = 'send';
