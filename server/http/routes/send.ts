import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { UserError } from '../../core/user-error.ts';
import { LOG_LEVEL, LOG_LEVELS } from '../../core/wire/overview.ts';
import {
  answerSchema,
  type CallDetail,
  cancelRequestSchema,
  messageRequestSchema,
  type RawRequest,
  rawRequestSchema,
  rootsRequestSchema,
  TALK,
} from '../../core/wire/send.ts';
import { setLogLevel } from '../../probe/handshake.ts';
import { Talk } from '../../probe/talk/talk.ts';
import type { OpenCapture } from '../open-capture.ts';
import type { Workspace } from '../workspace.ts';

const MAX_HISTORY = 50;

const logLevelSchema = z.object({ level: z.enum(LOG_LEVELS) });
const itemOf = (request: FastifyRequest): number => z.object({ item: z.coerce.number() }).parse(request.params).item;

export function sendRoutes(api: FastifyInstance, workspace: Workspace): void {
  const talks = new WeakMap<OpenCapture, Talk>();
  /** Newest first. It outlives each run, and is never stored, since it may hold secrets. */
  let history: RawRequest[] = [];

  workspace.onLaunch((capture) => {
    if (!capture.client) return;
    const publish = (): void => capture.publish(TALK, talk.state);
    const talk = new Talk(capture.client, () => queueMicrotask(publish));
    talks.set(capture, talk);
    publish();
    void capture.conversed.then(() => capture.publish(LOG_LEVEL, capture.client?.logLevel));
  });

  async function talkOf(request: FastifyRequest): Promise<Talk> {
    const talk = talks.get(await workspace.captureOf(request));
    if (!talk) throw new UserError('This is a recording. Replay it to get a server that you can talk to.');
    return talk;
  }

  api.post('/captures/:id/calls', async (request) => {
    void (await talkOf(request)).sendMessage(messageRequestSchema.parse(request.body).json);
  });

  api.post('/captures/:id/raw', async (request) => {
    const raw = rawRequestSchema.parse(request.body);
    void (await talkOf(request)).sendRaw(raw);
    const others = history.filter(({ text, ending }) => text !== raw.text || ending !== raw.ending);
    history = [raw, ...others].slice(0, MAX_HISTORY);
  });

  api.get('/raw-history', (): RawRequest[] => history);

  api.get('/captures/:id/calls/:item', async (request): Promise<CallDetail> => {
    return (await talkOf(request)).detailOf(itemOf(request));
  });

  api.post('/captures/:id/cancel', async (request) => {
    (await talkOf(request)).cancel(cancelRequestSchema.parse(request.body).row);
  });

  api.post('/captures/:id/questions/:item', async (request) => {
    (await talkOf(request)).questions.answer(itemOf(request), answerSchema.parse(request.body));
  });

  api.put('/captures/:id/roots', async (request) => {
    (await talkOf(request)).setRoots(rootsRequestSchema.parse(request.body).folders);
  });

  api.put('/captures/:id/log-level', async (request) => {
    const { level } = logLevelSchema.parse(request.body);
    const capture = await workspace.captureOf(request);
    if (!capture.client?.run.canWrite) throw new UserError('The server is not running. Restart it to ask for logs.');
    capture.publish(LOG_LEVEL, level);
    await setLogLevel(capture.client, level);
  });

  api.post('/captures/:id/lists', async (request) => {
    await (await talkOf(request)).reloadLists();
  });
}
