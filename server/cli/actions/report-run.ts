import { conclude } from '../../probe/diagnose.ts';
import { locateSources } from '../../probe/locate/locate.ts';
import type { Run } from '../../probe/run.ts';
import { interruption, onInterrupt } from '../../process/interrupt.ts';
import type { CheckOptions } from '../commands/check.ts';
import { offerComparison } from './shell-comparison.ts';
import { printReport, type ReportExtra } from '../report/report-output.ts';
import { showProgress } from '../report/progress.ts';

type Extra = () => ReportExtra;

async function finishAndPrint(
  run: Run,
  conversed: Promise<unknown>,
  options: CheckOptions,
  extra: Extra,
): Promise<void> {
  const { followed } = run;
  const { note, stop } = showProgress(followed);
  try {
    await conclude(run, conversed, { reruns: options.rerun, onRerun: note });
    if (options.rerun || options.locate) {
      await locateSources(followed, run.spec, { repeatsCalls: options.locate, onRerun: note, signal: interruption });
    }
  } finally {
    stop();
  }
  await offerComparison(followed, { spec: run.spec, options, note });
  printReport(followed, options, extra());
  // A run that could not be recorded to its end has not passed.
  if (run.analysis.lifetime.gapUs !== undefined) process.exitCode ||= 2;
}

/**
 * Shows a run's progress until `conversed` settles, then shuts it down, makes the follow-up runs and prints the report.
 * Ctrl-C stops the server, and what is known by then is still reported.
 */
export async function reportRun(
  run: Run,
  conversed: Promise<unknown>,
  options: CheckOptions,
  extra: Extra,
): Promise<void> {
  const reported = finishAndPrint(run, conversed, options, extra);
  const forgetInterrupt = onInterrupt(() => reported);
  try {
    await reported;
  } finally {
    forgetInterrupt();
    await run.kill();
    run.followed.close();
  }
}
