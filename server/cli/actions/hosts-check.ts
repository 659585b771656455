import { UserError } from '../../core/user-error.ts';
import { checkEach, type CheckJob, jobsIn, type ServerCheck } from '../../core/wire/host-checks.ts';
import type { ConfigListing, ServerListing } from '../../core/wire/hosts.ts';
import { asShell, launchFromConfig } from '../../hosts/launch.ts';
import { diagnose } from '../../probe/diagnose.ts';
import { compareWithShell } from '../../probe/host-environment/compare.ts';
import { interruption } from '../../process/interrupt.ts';
import type { HostsOptions } from '../commands/hosts.ts';
import { tell } from '../terminal/tell.ts';

async function check({ file, server }: CheckJob, { timeout, asHost }: HostsOptions): Promise<ServerCheck> {
  if (interruption.aborted) throw new UserError('Not checked: interrupted.');
  const note = (text: string) => tell(`${server.name}: ${text}`);
  const host = launchFromConfig({ config: file, server: server.selector });
  note(`Starting it as ${host.host?.name} would.`);
  const followed = await diagnose(host, { timeoutMs: timeout, onRerun: note });
  if (asHost) await compareWithShell(followed, { host, shell: asShell(host) }, { signal: interruption, onRerun: note });
  followed.close();
  return { state: 'done', capture: followed.file, verdict: followed.analysis.report().verdict };
}

export async function checkAll(configs: ConfigListing[], options: HostsOptions) {
  const checks = new Map<ServerListing, ServerCheck>();
  await checkEach(
    jobsIn(configs),
    (job) => check(job, options),
    ({ server }, outcome) => checks.set(server, outcome),
  );
  return checks;
}
