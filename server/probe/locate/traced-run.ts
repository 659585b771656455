import type { Analysis } from '../../core/analysis.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import { playScript } from '../replay/play.ts';
import { callsOf, type Script } from '../replay/script.ts';
import type { Run } from '../run.ts';
import { hasCrashed } from '../side-by-side.ts';
import { withTrial } from '../trial.ts';
import { attribute, type Attribution } from './attribute.ts';
import { matchWrite } from './match-write.ts';
import { allSightings, counterpart, type Sighting } from './sightings.ts';
import { Trace } from './trace.ts';

/** Beyond the start-up that the first run needed. */
const PATIENCE_MS = 5000;
const MAX_COMPARED_BYTES = 64e6;

/** What a traced run wrote, and who wrote it. */
export interface TracedRun {
  sightings: Sighting[];
  hasCrashed: boolean;
  attribute: (sighting: Sighting) => Attribution;
}

export interface Rerun {
  spec: LaunchSpec;
  script: Script;
  /** The run ends as soon as it has written all of these. */
  wanted: Sighting[];
  signal: AbortSignal | undefined;
}

/** How long after the client's last word the bytes came, as from a timer. Undefined if the shutdown brought them out. */
function delayOf({ timeline, lifetime }: Analysis, { row, timeUs }: Sighting): number | undefined {
  if (timeUs >= lifetime.waitedUntilUs && lifetime.wasAskedToStop) return undefined;
  let spoken = row;
  while (spoken > 0 && timeline.streamOf(spoken) !== 'stdin') spoken--;
  return (timeUs - timeline.timeOf(spoken)) / 1000;
}

async function provoke(run: Run, played: Promise<void>, lingerMs: number, isDone: () => boolean): Promise<void> {
  let deadlineUs = Infinity;
  void played.then(() => (deadlineUs = run.nowUs + lingerMs * 1000));
  await run.until(() => isDone() || run.nowUs >= deadlineUs);
  // Buffered output, and a farewell, come out only in an orderly shutdown.
  await (isDone() ? run.kill() : run.stop());
}

/** Starts the server with the preloads, says to it what the first run's client said, and lets `read` see the outcome. */
export async function withTracedRun<T>(first: Analysis, rerun: Rerun, read: (traced: TracedRun) => T): Promise<T> {
  const { spec, script, wanted, signal } = rerun;
  const startUpMs = (first.exchanges.firstAnswered?.reply?.timeUs ?? wanted[0]?.timeUs ?? 0) / 1000;
  const timeoutMs = callsOf(script).length > 0 ? first.header.timeoutMs : startUpMs + PATIENCE_MS;
  const delays = wanted.flatMap((sighting) => delayOf(first, sighting) ?? []).filter((ms) => ms < PATIENCE_MS);
  const lingerMs = Math.min(PATIENCE_MS, 2 * Math.max(0, ...delays));

  const trace = new Trace();
  try {
    const options = { timeoutMs, signal, capabilities: script.clientCapabilities };
    return await withTrial(trace.instrument(spec), options, async (client, run) => {
      const { analysis, followed } = run;
      const isDone = (): boolean => {
        // Only a reply shows which process is the server, and that the tracer has reached it.
        if (first.exchanges.firstAnswered && !analysis.exchanges.firstAnswered) return false;
        const seen = allSightings(analysis);
        return wanted.every((sighting) => counterpart(sighting, seen));
      };
      await provoke(run, playScript(client, script), lingerMs, isDone);

      const threads = trace.read();
      const stdout = Buffer.from(followed.capture.readBytes('stdout', 0, MAX_COMPARED_BYTES));
      return read({
        sightings: allSightings(analysis),
        hasCrashed: hasCrashed(run),
        attribute: (sighting) => attribute(matchWrite(threads, stdout, sighting), threads, spec),
      });
    });
  } finally {
    trace.remove();
  }
}
