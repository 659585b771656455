import type { FastifyInstance } from 'fastify';
import type { Analysis } from '../../core/analysis.ts';
import { duration } from '../../core/report/wording.ts';
import { EXPERIMENTING, HANDSHAKE_MATRIX, type SilenceOffer } from '../../core/wire/experiments.ts';
import { tryHandshakes } from '../../probe/handshake-matrix.ts';
import { explainSilence, needsExperiments } from '../../probe/silence/explain.ts';
import { interruption as signal } from '../../process/interrupt.ts';
import type { Workspace } from '../workspace.ts';

function outcomeOf(analysis: Analysis): string | undefined {
  const experiments = analysis.lifetime.events('experiment');
  if (experiments.length === 0 || analysis.report().verdict) return undefined;
  const answered = experiments.find(({ outcome }) => outcome !== 'silent');
  return answered
    ? `A fresh process answered after ${duration(answered.afterMs * 1000)}.`
    : 'Fresh processes stayed silent too, whatever was tried. The server is stuck, or still starting: see stderr.';
}

export function experimentRoutes(api: FastifyInstance, workspace: Workspace): void {
  api.get('/captures/:id/silence', async (request): Promise<SilenceOffer> => {
    const { followed, run } = await workspace.captureOf(request);
    // The analysis has no clock of its own, and would notice a long wait only at its next record.
    if (run?.isOver === false) run.tick();
    await followed.caughtUp();
    return { canExplain: needsExperiments(followed.analysis), outcome: outcomeOf(followed.analysis) };
  });

  api.post('/captures/:id/silence', async (request) => {
    const capture = await workspace.captureOf(request);
    const spec = capture.launchSpec();
    if (capture.standing.features[EXPERIMENTING] !== undefined) return;
    const onRerun = (announcement: string): void => capture.publish(EXPERIMENTING, announcement);
    await explainSilence(capture.followed, spec, { onRerun, signal }).finally(() =>
      capture.publish(EXPERIMENTING, null),
    );
  });

  api.post('/captures/:id/handshakes', async (request) => {
    const capture = await workspace.captureOf(request);
    capture.publish(HANDSHAKE_MATRIX, await tryHandshakes(capture.launchSpec(), { signal }));
  });
}
