import type { Finding } from '../core/report/finding.ts';
import { isLocatable, isLocatedUnasked } from '../core/report/locatable.ts';
import { UserError } from '../core/user-error.ts';
import { type LocatePlan, type LocateRequest, LOCATING } from '../core/wire/locate.ts';
import type { OpenCapture } from './open-capture.ts';

/** How long a live capture's news is gathered before it is looked at. */
const GATHER_MS = 100;

const loadPlan = () => import('../probe/locate/plan.ts');

async function findingOf({ followed }: OpenCapture, id: string): Promise<Finding> {
  await followed.caughtUp();
  const finding = followed.analysis.report().findings.find((candidate) => candidate.id === id);
  if (!finding || !isLocatable(finding)) throw new UserError('This finding has no line left to find.');
  return finding;
}

export async function planFor(capture: OpenCapture, id: string): Promise<LocatePlan> {
  const [finding, { callsBefore, lastRowOf }] = await Promise.all([findingOf(capture, id), loadPlan()]);
  return { calls: callsBefore(capture.followed, lastRowOf(capture.followed, [finding])) };
}

/** Makes the page's traced reruns, one at a time for each capture. */
export class Locator {
  readonly #running = new Set<OpenCapture>();
  readonly #abort = new AbortController();

  async locate(capture: OpenCapture, { finding, repeatsCalls }: LocateRequest): Promise<void> {
    await this.#trace(capture, [await findingOf(capture, finding)], repeatsCalls);
  }

  /** Locates each finding of a server that we launched as it appears, unless that could take repeating a call. */
  async follow(capture: OpenCapture): Promise<void> {
    const { followed, run, conversed } = capture;
    const seen = new Set<string>();
    let timer: NodeJS.Timeout | undefined;

    const look = async (): Promise<void> => {
      const fresh = followed.analysis
        .report()
        .findings.filter((found) => isLocatedUnasked(found) && !seen.has(found.id));
      if (fresh.length === 0 || this.#running.has(capture) || capture.closedFor !== undefined) return;
      for (const { id } of fresh) seen.add(id);
      const { callsBefore } = await loadPlan();
      const safe = fresh.filter(({ row = 0 }) => callsBefore(followed, row).length === 0);
      if (safe.length > 0) await this.#trace(capture, safe, false);
    };
    const lookSoon = (): void => {
      timer ??= setTimeout(() => {
        timer = undefined;
        // Nobody asked for this run. If it fails, the button is still there, and says why.
        look().catch(() => {});
      }, GATHER_MS).unref();
    };

    await conversed;
    const stopListening = capture.onChange(lookSoon);
    lookSoon();
    await run?.ended;
    stopListening();
    lookSoon();
  }

  stop(): void {
    this.#abort.abort();
  }

  async #trace(capture: OpenCapture, findings: Finding[], repeatsCalls: boolean): Promise<void> {
    const { followed } = capture;
    const { signal } = this.#abort;
    if (signal.aborted) return;
    if (this.#running.has(capture)) throw new UserError('A traced run of this server is already under way.');
    const spec = capture.launchSpec();
    this.#running.add(capture);
    capture.publish(LOCATING, true);
    try {
      const [{ scriptFor }, { traceFindings }, { Blanks }] = await Promise.all([
        loadPlan(),
        import('../probe/locate/trace-findings.ts'),
        import('../probe/replay/blanks.ts'),
      ]);
      const blanks = new Blanks(followed.analysis.header);
      const script = blanks.fillScript(scriptFor(followed, findings, repeatsCalls));
      if (blanks.missing.length > 0) {
        throw new UserError('An export removed values that this would send. Replay the capture, and look there.');
      }
      await traceFindings(followed, { findings, spec, script, signal });
    } finally {
      this.#running.delete(capture);
      capture.publish(LOCATING, undefined);
    }
  }
}
