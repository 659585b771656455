import { isLocatable } from '../../core/report/locatable.ts';
import { scriptFor } from '../../probe/locate/plan.ts';
import { traceFindings } from '../../probe/locate/trace-findings.ts';
import { interruption } from '../../process/interrupt.ts';
import type { FollowedCapture } from '../../store/followed-capture.ts';
import type { ConsentOptions } from '../options/consent.ts';
import { tell } from '../terminal/tell.ts';
import { prepareReplay } from './saved-launch.ts';

/** `check FILE --locate`: reruns a saved capture's server, or the user's own command, to find who wrote to stdout. */
export async function locateSaved(followed: FollowedCapture, commandLine: string[], options: ConsentOptions) {
  const findings = followed.analysis.report().findings.filter(isLocatable);
  if (findings.length === 0) return tell('No stray or glued output lacks a source, so nothing was started.');
  const launch = await prepareReplay(followed, scriptFor(followed, findings, true), commandLine, options);
  await traceFindings(followed, { ...launch, findings, onRerun: tell, signal: interruption });
}
