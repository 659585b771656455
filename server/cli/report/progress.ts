import type { Analysis } from '../../core/analysis.ts';
import type { Finding } from '../../core/report/finding.ts';
import { duration, nameOf } from '../../core/report/wording.ts';
import type { FollowedCapture } from '../../store/followed-capture.ts';
import { SEVERITY_COLOR } from './finding-text.ts';
import { fit } from '../terminal/layout.ts';
import { colorsFor, prose } from '../terminal/colors.ts';
import { tell } from '../terminal/tell.ts';

const REFRESH_MS = 100;
const MAX_SHOWN = 6;
/** A log gets a line about a wait only once it is this long. */
const NOTABLE_WAIT_MS = 3000;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

export interface Progress {
  /** Announces a step, such as a follow-up run. */
  note: (text: string) => void;
  stop: () => void;
}

const paint = colorsFor(process.stderr);
const plain = colorsFor({ isTTY: false });

function activityOf({ analysis, progress }: FollowedCapture): string | undefined {
  const { exchanges, lifetime, header } = analysis;
  if (progress.totalBytes > progress.readBytes)
    return `Reading the capture, ${Math.floor((100 * progress.readBytes) / progress.totalBytes)}%`;
  if (lifetime.isOver) return undefined;
  if (lifetime.wasAskedToStop) return 'Waiting for the server to exit';
  const awaited = [...exchanges.client.open.values()].findLast(({ cancelled }) => cancelled === undefined);
  return awaited && `Waiting up to ${duration(header.timeoutMs * 1000)} for the reply to ${nameOf(awaited)}`;
}

/** A reply at the end of stdin may turn out to be merely slow, so that finding waits for the report. */
function knownFindings(analysis: Analysis): Finding[] {
  return analysis
    .report()
    .findings.filter(
      ({ causedBy, severity, rule }) => causedBy === undefined && severity !== 'info' && rule !== 'unflushed-output',
    )
    .slice(0, MAX_SHOWN);
}

interface Status {
  findings: Finding[];
  activity: string | undefined;
  activityMs: number;
}

interface Display {
  show(status: Status): void;
  clear(): void;
}

/** Rewrites a few lines in place, and leaves nothing behind for the report to repeat. */
function terminalDisplay(): Display {
  let height = 0;
  let frame = 0;
  const erase = (): string => (height > 0 ? `\u001b[${height}F\u001b[J` : '');
  const line = (text: string): string => fit(prose(text, plain), (process.stderr.columns || 80) - 3);
  return {
    show({ findings, activity, activityMs }) {
      const lines = findings.map(
        ({ severity, message }) =>
          `${paint[SEVERITY_COLOR[severity]](severity === 'error' ? '✖' : '!')} ${line(message)}`,
      );
      const elapsed = activityMs >= 1000 ? ` (${Math.floor(activityMs / 1000)} s)` : '';
      lines.push(paint.dim(`${SPINNER[frame++ % SPINNER.length]} ${line((activity ?? 'Working') + elapsed)}`));
      process.stderr.write(`${erase()}${lines.join('\n')}\n`);
      height = lines.length;
    },
    clear() {
      process.stderr.write(erase());
      height = 0;
    },
  };
}

/** Says each thing once. */
function logDisplay(): Display {
  const said = new Set<string>();
  const sayOnce = (key: string, text: string): void => {
    if (!said.has(key)) tell(text);
    said.add(key);
  };
  return {
    show({ findings, activity, activityMs }) {
      for (const { id, rule, message } of findings) sayOnce(id, `Found so far, ${rule}: ${message}`);
      if (activity && activityMs >= NOTABLE_WAIT_MS) sayOnce(activity, `${activity}.`);
    },
    clear() {},
  };
}

/** Shows on stderr what is being waited for, and each finding as soon as it is known. */
export function showProgress(followed: FollowedCapture): Progress {
  const display = process.stderr.isTTY && process.env['TERM'] !== 'dumb' ? terminalDisplay() : logDisplay();
  let activity: string | undefined;
  let sinceMs = performance.now();
  const refresh = (): void => {
    const current = activityOf(followed);
    if (current !== activity) [activity, sinceMs] = [current, performance.now()];
    display.show({ findings: knownFindings(followed.analysis), activity, activityMs: performance.now() - sinceMs });
  };
  const timer = setInterval(refresh, REFRESH_MS).unref();
  let isStopped = false;
  return {
    note(text) {
      if (!isStopped) refresh();
      display.clear();
      tell(text);
      if (!isStopped) refresh();
    },
    stop() {
      isStopped = true;
      clearInterval(timer);
      display.clear();
    },
  };
}
