import { messageOf } from '../user-error.ts';
import type { Finding } from '../report/finding.ts';
import type { ConfigListing, ServerListing } from './hosts.ts';

/** A browser opens six connections to one origin, and the rest of the page needs some. */
const AT_ONCE = 4;

/** What came of checking one configured server. `capture` is a path in the terminal, and an id in the page. */
export type ServerCheck =
  | { state: 'skipped' | 'failed'; reason: string }
  | { state: 'done'; capture: string; verdict: Finding | null };

export interface CheckJob {
  file: string;
  server: ServerListing;
}

export function jobsIn(configs: ConfigListing[]): CheckJob[] {
  return configs.flatMap(({ file, servers }) =>
    servers.filter(({ problem }) => problem === undefined).map((server) => ({ file, server })),
  );
}

function skipped({ isDisabled, inputs }: ServerListing): ServerCheck | undefined {
  if (!isDisabled && inputs.length === 0) return undefined;
  const reason = isDisabled ? 'it is disabled' : `it needs ${inputs.map(({ id }) => `\`\${input:${id}}\``).join(', ')}`;
  return { state: 'skipped', reason: `Not checked: ${reason}.` };
}

/**
 * Checks a few servers at once. Entries with one command take turns, since two copies of a server may want the same
 * port or lock.
 */
export async function checkEach(
  jobs: CheckJob[],
  check: (job: CheckJob) => Promise<ServerCheck>,
  onChecked: (job: CheckJob, outcome: ServerCheck) => void,
): Promise<void> {
  const byCommand = new Map<string, CheckJob[]>();
  for (const job of jobs) {
    const command = JSON.stringify(job.server.commandLine);
    byCommand.set(command, [...(byCommand.get(command) ?? []), job]);
  }
  const failed = (error: unknown): ServerCheck => ({ state: 'failed', reason: messageOf(error) });
  const queue = byCommand.values();
  async function work(): Promise<void> {
    for (const turns of queue) {
      for (const job of turns) onChecked(job, skipped(job.server) ?? (await check(job).catch(failed)));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}
