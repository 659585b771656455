import { spawn, spawnSync } from 'node:child_process';
import { Socket } from 'node:net';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { descendantsOf } from './descendants.ts';

export const IS_WINDOWS = process.platform === 'win32';
/** By its full path, because Windows looks in the current folder first. */
const TASKKILL = join(process.env['SystemRoot'] ?? 'C:\\Windows', 'System32', 'taskkill.exe');
/** Each line lists the groups that are alive. The input ends only when we do, or when none is left. */
const WATCHDOG = 'while read -r line; do alive=$line; done; for group in $alive; do kill -s KILL -- "-$group"; done';

const SURVEY = { firstMs: 250, rarestMs: process.platform === 'linux' ? 1000 : 10_000 };

const living = new Set<ProcessTree>();
let watchdog: Writable | undefined;

/** False when the process is gone, or leads no group. */
function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

function killAll(): void {
  for (const tree of living) tree.signal('SIGKILL');
}

/** Nothing of ours runs after a SIGKILL, so a shell that holds the other end of a pipe cleans up in our place. */
function startWatchdog(): Writable {
  const shell = spawn('/bin/sh', ['-c', WATCHDOG], { stdio: ['pipe', 'ignore', 'ignore'], detached: true, cwd: '/' });
  // Without a shell, the servers still see their stdin close.
  shell.on('error', () => {}).unref();
  if (shell.stdin instanceof Socket) shell.stdin.unref();
  return shell.stdin.on('error', () => {});
}

function guardLiving(): void {
  process.off('exit', killAll);
  if (living.size > 0) process.on('exit', killAll);
  // Windows itself ends our children with us, though not theirs.
  if (IS_WINDOWS) return;
  watchdog ??= startWatchdog();
  watchdog.write(`${[...living].flatMap((tree) => tree.groups).join(' ')}\n`);
  if (living.size > 0) return;
  watchdog.end();
  watchdog = undefined;
}

/** A process that leads its own group, and everything that it starts. None of it outlives us. */
export class ProcessTree {
  readonly #pid: number;
  /** Any descendant may have begun a group of its own, which then has its id. */
  #descendants: number[] = [];
  #hasRoot = true;
  #nextSurvey: NodeJS.Timeout | undefined;

  constructor(pid: number) {
    this.#pid = pid;
    living.add(this);
    guardLiving();
    this.#surveyAfter(SURVEY.firstMs);
  }

  get groups(): number[] {
    return [this.#pid, ...this.#descendants];
  }

  /** Notes the descendants while they can still be traced to the root. */
  survey(): void {
    if (IS_WINDOWS || !this.#hasRoot) return;
    // One whose parent has left can no longer be traced, but it is still ours.
    this.#descendants = [
      ...new Set([...this.#descendants.filter((pid) => signalGroup(pid, 0)), ...descendantsOf(this.#pid)]),
    ];
    guardLiving();
  }

  signal(signal: 'SIGTERM' | 'SIGKILL'): void {
    if (IS_WINDOWS) {
      // A console program cannot be asked politely, and a dead root's id may already be another's.
      if (this.#hasRoot) spawnSync(TASKKILL, ['/pid', String(this.#pid), '/T', '/F'], { windowsHide: true });
      return;
    }
    this.survey();
    for (const group of this.groups) signalGroup(group, signal);
  }

  noteRootExited(): void {
    this.#hasRoot = false;
    clearTimeout(this.#nextSurvey);
  }

  /** Kills whatever the root left behind. */
  dispose(): void {
    this.signal('SIGKILL');
    living.delete(this);
    guardLiving();
  }

  /** A crash or a SIGKILL gives no notice. Most children are started early, so the surveys grow rarer. */
  #surveyAfter(waitMs: number): void {
    this.#nextSurvey = setTimeout(() => {
      this.survey();
      this.#surveyAfter(Math.min(waitMs * 1.5, SURVEY.rarestMs));
    }, waitMs).unref();
  }
}
