import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { ServerCheck } from '../../core/wire/host-checks.ts';
import { hostLaunchSchema } from '../../core/wire/hosts.ts';
import type { Launched } from '../../core/wire/launch.ts';
import { thisMachine } from '../../hosts/machine.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import { compareOnFailure } from '../shell-comparison.ts';
import type { Workspace } from '../workspace.ts';

const pastedSchema = z.object({ text: z.string() });
const editSchema = z.object({ config: z.string(), server: z.string(), shield: z.boolean().optional() });

/* The parsers of configs are large, so they load with the first request and not before the link is printed. */
const launching = () => import('../../hosts/launch.ts');
const listing = () => import('../../hosts/listing.ts');
const pasting = () => import('../../hosts/pasted.ts');
const wrapping = () => import('../../hosts/wrap.ts');

async function specOf({ body }: FastifyRequest): Promise<LaunchSpec> {
  const { origin, server, inputs } = hostLaunchSchema.parse(body);
  if ('config' in origin) return (await launching()).launchFromConfig({ config: origin.config, server, inputs });
  return (await pasting()).launchPasted(origin.pasted, server, { inputs }, thisMachine());
}

export function hostRoutes(api: FastifyInstance, workspace: Workspace): void {
  api.get('/hosts', async () => (await listing()).listConfigs(thisMachine()));

  api.post('/hosts/pasted', async (request) => {
    const [{ readPasted }, { listServer }] = await Promise.all([pasting(), listing()]);
    const machine = thisMachine();
    return readPasted(pastedSchema.parse(request.body).text, machine).map((server) => listServer(server, machine));
  });

  api.post('/hosts/launch', async (request): Promise<Launched> => ({ id: workspace.launch(await specOf(request)).id }));

  api.post('/hosts/check', async (request): Promise<ServerCheck> => {
    const { diagnose } = await import('../../probe/diagnose.ts');
    const { plan, reruns } = workspace.options;
    const followed = await diagnose(await specOf(request), { ...plan, reruns });
    followed.close();
    const { id } = await workspace.openFile(followed.file);
    return { state: 'done', capture: id, verdict: followed.analysis.report().verdict };
  });

  api.post('/hosts/wrap', async (request) => {
    const { shield, ...selector } = editSchema.parse(request.body);
    return (await wrapping()).wrapServer(selector, { shield });
  });

  api.post('/hosts/unwrap', async (request) => (await wrapping()).unwrapServer(editSchema.parse(request.body)));

  api.post('/captures/:id/as-host', async (request): Promise<Launched> => {
    const { asHost, configuredPart } = await launching();
    const capture = await workspace.captureOf(request);
    const shell = capture.launchSpec();
    await capture.run?.stop();
    const { plan } = workspace.options;
    const handshake = capture.run?.options.handshake ?? plan.handshake;
    const hosted = workspace.launch(asHost(shell), { ...plan, handshake });
    void compareOnFailure(hosted, { env: configuredPart(shell), cwd: shell.cwd });
    return { id: hosted.id };
  });

  api.post('/captures/:id/compare-with-shell', async (request) => compareOnFailure(await workspace.captureOf(request)));
}
