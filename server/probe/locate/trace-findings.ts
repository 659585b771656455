import type { Finding } from '../../core/report/finding.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import type { FollowedCapture } from '../../store/followed-capture.ts';
import { callsOf, type Script } from '../replay/script.ts';
import type { FollowUpOptions } from '../trial.ts';
import { conclusionFor } from './conclusion.ts';
import { callsBefore, wantedFor } from './plan.ts';
import type { Sighting } from './sightings.ts';
import { withTracedRun } from './traced-run.ts';

export interface Tracing extends FollowUpOptions {
  findings: Finding[];
  spec: LaunchSpec;
  script: Script;
}

/** Reruns a capture's server traced, and adds what that shows about each finding as evidence. */
export async function traceFindings(followed: FollowedCapture, tracing: Tracing): Promise<void> {
  const { findings, spec, script, onRerun, signal } = tracing;
  const { analysis } = followed;
  const repeatsCalls = callsOf(script).length > 0;
  const repeats = repeatsCalls ? ', and repeating its calls,' : '';
  onRerun?.(`Starting the server again${repeats} to find the line that wrote to stdout.`);

  const targets = findings.map((finding) => ({ finding: finding.id, wanted: wantedFor(followed, finding) }));
  const circumstances = {
    cwd: spec.cwd,
    hasRival: followed.isLive,
    skippedCalls: ({ row }: Sighting) => (repeatsCalls ? [] : callsBefore(followed, row)),
  };
  const rerun = { spec, script, signal, wanted: targets.flatMap(({ wanted }) => wanted) };
  await withTracedRun(analysis, rerun, (traced) => {
    if (signal?.aborted) return;
    for (const { finding, wanted } of targets) {
      followed.addEvidence({ event: 'source', finding, ...conclusionFor(wanted, traced, circumstances) });
    }
  });
}
