import type { FastifyInstance } from 'fastify';
import { type LocatePlan, locateRequestSchema } from '../../core/wire/locate.ts';
import { Locator, planFor } from '../locator.ts';
import type { Workspace } from '../workspace.ts';

export function locateRoutes(api: FastifyInstance, workspace: Workspace): void {
  const locator = new Locator();
  api.addHook('onClose', async () => locator.stop());
  if (workspace.options.reruns) workspace.onLaunch((capture) => void locator.follow(capture));

  api.get('/captures/:id/locate', async (request): Promise<LocatePlan> => {
    const { finding } = locateRequestSchema.pick({ finding: true }).parse(request.query);
    return planFor(await workspace.captureOf(request), finding);
  });

  api.post('/captures/:id/locate', async (request) => {
    await locator.locate(await workspace.captureOf(request), locateRequestSchema.parse(request.body));
  });
}
