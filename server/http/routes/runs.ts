import type { FastifyInstance } from 'fastify';
import { type Launched, type LauncherInfo, launchFormSchema } from '../../core/wire/launch.ts';
import { demos } from '../../demo/catalog.ts';
import { launchDemo, markDemo } from '../demo-launch.ts';
import type { OpenCapture } from '../open-capture.ts';
import { typedLaunch } from '../typed-launch.ts';
import type { Workspace } from '../workspace.ts';

export function runRoutes(api: FastifyInstance, workspace: Workspace): void {
  let latestDemo: OpenCapture | undefined;
  workspace.onLaunch((capture) => {
    if (!markDemo(capture)) return;
    // Clicking through the demos leaves one server running, not a row of them.
    void latestDemo?.run?.stop();
    latestDemo = capture;
  });

  api.get('/launcher', (): LauncherInfo => ({
    cwd: process.cwd(),
    demos: demos.map(({ id, title, description }) => ({ id, title, description })),
  }));

  api.post('/launches', (request): Launched => ({
    id: workspace.launch(typedLaunch(launchFormSchema.parse(request.body))).id,
  }));

  api.post<{ Params: { demo: string } }>('/demos/:demo', (request): Launched => ({
    id: launchDemo(workspace, request.params.demo).id,
  }));

  api.put('/captures/:id/launch', async (request) => {
    (await workspace.captureOf(request)).confirmLaunch(launchFormSchema.parse(request.body));
  });

  api.post('/captures/:id/restart', async (request): Promise<Launched> => ({
    id: (await workspace.restart(await workspace.captureOf(request))).id,
  }));

  api.post('/captures/:id/stop', async (request) => (await workspace.captureOf(request)).run?.stop());

  api.post('/captures/:id/close-stdin', async (request) => (await workspace.captureOf(request)).run?.closeStdin());
}
