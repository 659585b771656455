import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { UserError } from '../../core/user-error.ts';
import type { Launched } from '../../core/wire/launch.ts';
import {
  buildRequestSchema,
  COMPARISON,
  compareRequestSchema,
  type ReplayPreview,
  replayRequestSchema,
} from '../../core/wire/replay.ts';
import { replayedFiles } from '../../store/replayed-file.ts';
import { compareWith, stopComparing } from '../comparisons.ts';
import type { OpenCapture } from '../open-capture.ts';
import { launchReplay, previewReplay, scriptOf } from '../replays.ts';
import { Watches } from '../watches.ts';
import type { Workspace } from '../workspace.ts';

const previewSchema = z.object({ all: z.stringbool().default(false) });

const startOf = ({ followed }: OpenCapture): number => Date.parse(followed.analysis.header.startedAt);
const isLater = (one: OpenCapture, other: OpenCapture): boolean => startOf(one) > startOf(other);

export function replayRoutes(api: FastifyInstance, workspace: Workspace): void {
  const watches = Watches.of(workspace);
  api.addHook('onClose', async () => watches.stop());

  api.get('/captures/:id/replay', async (request): Promise<ReplayPreview> => {
    return previewReplay(await workspace.captureOf(request), previewSchema.parse(request.query).all);
  });

  api.post('/captures/:id/replay', async (request): Promise<Launched> => {
    const capture = await workspace.captureOf(request);
    const spec = capture.launchSpec();
    const script = await scriptOf(capture, replayRequestSchema.parse(request.body));
    await capture.run?.stop();
    const replay = launchReplay(workspace, spec, script, capture);
    compareWith(replay, capture);
    capture.handOver(replay);
    return { id: replay.id };
  });

  /** The later of the two shows the comparison, so that "fixed" never means its opposite. */
  api.put('/captures/:id/comparison', async (request): Promise<Launched> => {
    const shown = await workspace.captureOf(request);
    const other = await workspace.open(compareRequestSchema.parse(request.body).other);
    if (other === shown) throw new UserError('Choose another capture to compare this one with.');
    const [before, after] = isLater(other, shown) ? [shown, other] : [other, shown];
    compareWith(after, before);
    return { id: after.id };
  });

  /** Compares a saved replay with its source, unless that has since been deleted or replaced. */
  api.post('/captures/:id/comparison', async (request) => {
    const replay = await workspace.captureOf(request);
    for (const file of replayedFiles(replay.followed)) {
      const source = await workspace.openFile(file).catch(() => undefined);
      if (replay.standing.features[COMPARISON] !== undefined) return;
      if (source && source !== replay && !isLater(source, replay)) return compareWith(replay, source);
    }
  });

  api.delete('/captures/:id/comparison', async (request) => stopComparing(await workspace.captureOf(request)));

  api.put('/captures/:id/watch', async (request) => {
    await watches.start(await workspace.captureOf(request), replayRequestSchema.parse(request.body));
  });

  api.put('/captures/:id/watch/build', async (request) => {
    watches.setBuild(await workspace.captureOf(request), buildRequestSchema.parse(request.body).build || undefined);
  });

  api.delete('/captures/:id/watch', async (request) => watches.stop(await workspace.captureOf(request)));
}
