import type { CaptureEvent } from '../core/capture/events.ts';
import type { LaunchSpec } from './launch-spec.ts';
import { runtimeOf } from './runtime.ts';
import { findStaleBuild } from './stale-build.ts';

/** What the disk says about a launch. Whatever cannot be read is simply not known. */
export async function inspectLaunch(spec: LaunchSpec): Promise<CaptureEvent[]> {
  const results = await Promise.allSettled([runtimeOf(spec), findStaleBuild(spec)]);
  return results.flatMap((result) => (result.status === 'fulfilled' && result.value) || []);
}
