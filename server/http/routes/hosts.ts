import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { UserError } from '../../core/user-error.ts';
import type { ServerCheck } from '../../core/wire/host-checks.ts';
import { type HostLaunch, hostLaunchSchema } from '../../core/wire/hosts.ts';
import type { Launched } from '../../core/wire/launch.ts';
import { requireValid } from '../../hosts/config.ts';
import { asHost, configuredPart, launchFromConfig, launchOf } from '../../hosts/launch.ts';
import { listConfigs, listServer } from '../../hosts/listing.ts';
import { thisMachine } from '../../hosts/machine.ts';
import { readPasted } from '../../hosts/pasted.ts';
import { unwrapServer, wrapServer } from '../../hosts/wrap.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import { compareOnFailure } from '../shell-comparison.ts';
import type { Workspace } from '../workspace.ts';

const pastedSchema = z.object({ text: z.string() });
const editSchema = z.object({ config: z.string(), server: z.string(), shield: z.boolean().optional() });

function specOf({ origin, server: selector, inputs }: HostLaunch): LaunchSpec {
  if ('config' in origin) return launchFromConfig({ config: origin.config, server: selector, inputs });
  const machine = thisMachine();
  const server = readPasted(origin.pasted, machine).find((each) => listServer(each, machine).selector === selector);
  if (!server) throw new UserError('The pasted text has no such server.');
  return launchOf(requireValid(server), { inputs }, machine);
}

export function hostRoutes(api: FastifyInstance, workspace: Workspace): void {
  api.get('/hosts', () => listConfigs(thisMachine()));

  api.post('/hosts/pasted', (request) => {
    const machine = thisMachine();
    return readPasted(pastedSchema.parse(request.body).text, machine).map((server) => listServer(server, machine));
  });

  api.post('/hosts/launch', (request): Launched => ({
    id: workspace.launch(specOf(hostLaunchSchema.parse(request.body))).id,
  }));

  api.post('/hosts/check', async (request): Promise<ServerCheck> => {
    const { diagnose } = await import('../../probe/diagnose.ts');
    const { plan, reruns } = workspace.options;
    const followed = await diagnose(specOf(hostLaunchSchema.parse(request.body)), { ...plan, reruns });
    followed.close();
    const { id } = await workspace.openFile(followed.file);
    return { state: 'done', capture: id, verdict: followed.analysis.report().verdict };
  });

  api.post('/hosts/wrap', (request) => {
    const { shield, ...selector } = editSchema.parse(request.body);
    return wrapServer(selector, { shield });
  });

  api.post('/hosts/unwrap', (request) => unwrapServer(editSchema.parse(request.body)));

  api.post('/captures/:id/as-host', async (request): Promise<Launched> => {
    const capture = await workspace.captureOf(request);
    const shell = capture.launchSpec();
    await capture.run?.stop();
    const handshake = capture.run?.options.handshake;
    const hosted = workspace.launch(asHost(shell), { ...workspace.options.plan, handshake });
    void compareOnFailure(hosted, { env: configuredPart(shell), cwd: shell.cwd });
    return { id: hosted.id };
  });

  api.post('/captures/:id/compare-with-shell', async (request) => compareOnFailure(await workspace.captureOf(request)));
}
