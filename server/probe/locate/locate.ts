import { isLocatable, isLocatedUnasked } from '../../core/report/locatable.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import type { FollowedCapture } from '../../store/followed-capture.ts';
import type { FollowUpOptions } from '../trial.ts';

export interface LocateOptions extends FollowUpOptions {
  /** The user asked for this, so the calls that came before the offending bytes may be made again. */
  repeatsCalls?: boolean;
}

/** Finds the code behind each finding of stray or glued output. With no such finding, it loads and starts nothing. */
export async function locateSources(
  followed: FollowedCapture,
  spec: LaunchSpec,
  { repeatsCalls = false, ...options }: LocateOptions = {},
): Promise<void> {
  const findings = followed.analysis.report().findings.filter(repeatsCalls ? isLocatable : isLocatedUnasked);
  if (findings.length === 0 || options.signal?.aborted) return;
  const [{ scriptFor }, { traceFindings }] = await Promise.all([import('./plan.ts'), import('./trace-findings.ts')]);
  await traceFindings(followed, { ...options, findings, spec, script: scriptFor(followed, findings, repeatsCalls) });
}
