import { messageOf } from '../core/user-error.ts';
import { COMPARISON_NOTES, isExplainableByHost, SHELL_COMPARISON, type ShellComparison } from '../core/wire/hosts.ts';
import type { TypedSettings } from '../hosts/launch.ts';
import { interruption } from '../process/interrupt.ts';
import type { OpenCapture } from './open-capture.ts';

/** Once a host's launch has failed, finds what it lacks of the shell's, and tells the tabs how that goes. Never rejects. */
export async function compareOnFailure(capture: OpenCapture, typed?: TypedSettings): Promise<void> {
  const { followed, run } = capture;
  const publish = (state?: ShellComparison): void => capture.publish(SHELL_COMPARISON, state);
  // A capture that nothing listens to may be closed.
  const release = capture.onChange(() => {});
  try {
    await capture.conversed;
    await followed.caughtUp();
    if (followed.analysis.session.revision !== undefined && !isExplainableByHost(followed.analysis.report())) return;
    // The reruns may need its port or its lock.
    await run?.stop();
    const { compareWithShell } = await import('../probe/host-environment/compare.ts');
    const onRerun = (note: string): void => publish({ isRunning: true, note });
    const { asRecorded, asShell } = await import('../hosts/launch.ts');
    const host = run?.spec ?? asRecorded(capture.launchSpec(), followed.analysis.header);
    const shell = asShell(host, typed);
    const note = COMPARISON_NOTES[await compareWithShell(followed, { host, shell }, { signal: interruption, onRerun })];
    publish(note === undefined ? undefined : { isRunning: false, note });
  } catch (error) {
    publish({ isRunning: false, note: messageOf(error) });
  } finally {
    release();
  }
}
