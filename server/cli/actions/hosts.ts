import type { ServerCheck } from '../../core/wire/host-checks.ts';
import type { ServerListing } from '../../core/wire/hosts.ts';
import { listConfigs } from '../../hosts/listing.ts';
import { thisMachine } from '../../hosts/machine.ts';
import type { HostsOptions } from '../commands/hosts.ts';
import { formatListing } from '../report/hosts-text.ts';
import { formatJson } from '../report/json-text.ts';

function hasFailed({ problem }: ServerListing, check: ServerCheck | undefined): boolean {
  if (check?.state === 'done') return check.verdict?.severity === 'error';
  return problem !== undefined || check?.state === 'failed';
}

export async function runHosts(options: HostsOptions): Promise<void> {
  const configs = listConfigs(thisMachine(), options.config);
  const checks = options.check ? await (await import('./hosts-check.ts')).checkAll(configs, options) : undefined;

  if (options.json) {
    const checked = configs.map((config) => ({
      ...config,
      servers: config.servers.map((server) => ({ ...server, check: checks?.get(server) })),
    }));
    console.log(formatJson({ configs: checked }));
  } else console.log(formatListing(configs, checks, options.config));

  if (!checks) return;
  const isBroken = configs.some(
    ({ problem, servers }) => problem !== undefined || servers.some((server) => hasFailed(server, checks.get(server))),
  );
  process.exitCode = isBroken ? 1 : 0;
}
