import { useSyncExternalStore } from 'react';
import { checkEach, type CheckJob, jobsIn, type ServerCheck } from '../../server/core/wire/host-checks.ts';
import type { ConfigListing, HostLaunch } from '../../server/core/wire/hosts.ts';
import { api } from '../api/api.ts';

export type CheckProgress = ServerCheck | { state: 'waiting' | 'running' };

/** An entry whose command has been edited since its check has no result. */
const keyOf = ({ file, server }: CheckJob): string => JSON.stringify([file, server.selector, server.commandLine]);

/** Kept outside the launcher, so that the checks go on, and their results stay, during a look at one capture. */
let checks: Record<string, CheckProgress> = {};
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function note(job: CheckJob, progress: CheckProgress): void {
  checks = { ...checks, [keyOf(job)]: progress };
  for (const listener of listeners) listener();
}

function check(job: CheckJob): Promise<ServerCheck> {
  note(job, { state: 'running' });
  const launch: HostLaunch = { origin: { config: job.file }, server: job.server.selector, inputs: {} };
  return api.post<ServerCheck>('/hosts/check', launch);
}

export function checkAll(configs: ConfigListing[]): void {
  const jobs = jobsIn(configs);
  for (const job of jobs) note(job, { state: 'waiting' });
  void checkEach(jobs, check, note);
}

export function useServerChecks() {
  const current = useSyncExternalStore(subscribe, () => checks);
  return {
    isChecking: Object.values(current).some(({ state }) => state === 'waiting' || state === 'running'),
    checkOf: (job: CheckJob) => current[keyOf(job)],
  };
}
