import { relative } from 'node:path';
import { messageOf } from '../../core/user-error.ts';
import type { WatchStatus } from '../../core/wire/replay.ts';
import { isWithin } from '../../store/paths.ts';
import { type Activity, Authorship } from './authorship.ts';
import { runBuild } from './build.ts';
import { FileTree } from './file-tree.ts';
import type { Project } from './project.ts';

/** An editor may write a file twice, and "save all" writes several. */
const QUIET_MS = 60;
const SETTLING_MS = 3000;
/** A replay that takes longer is waiting on a server that hangs, while the user goes on editing. */
const SLOWEST_START_MS = 15_000;

export interface RerunnerOptions {
  project: Project;
  build?: { command: string; cwd: string };
  /** Starts the server and replays to it. A newer save aborts the signal, and the outcome is then dropped. */
  replay(signal: AbortSignal): Promise<void>;
  /** Ends the server, if one runs. It goes before the build, as Windows cannot replace a running program. */
  stop(): Promise<void>;
  isServing(): boolean;
  onStatus(status: WatchStatus): void;
}

/** Builds, restarts and replays whenever the user saves one of the server's files. */
export class Rerunner {
  status: WatchStatus;
  readonly #options: RerunnerOptions;
  readonly #tree: FileTree;
  readonly #authorship: Authorship;
  readonly #saved = new Set<string>();
  #working: 'building' | 'replaying' | undefined;
  /** When that began, or when the last replay ended. */
  #sinceMs = performance.now();
  #reruns = 0;
  #current: AbortController | undefined;
  #quiet: NodeJS.Timeout | undefined;
  #later: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(options: RerunnerOptions) {
    const { project, build } = options;
    this.#options = options;
    this.#authorship = new Authorship(project);
    this.#tree = new FileTree(project, () => {
      this.#quiet ??= setTimeout(() => this.#onQuiet(), QUIET_MS);
    });
    const folders = project.folders.length > 0 ? project.folders : project.files;
    this.status = { phase: 'waiting', folders, build: build?.command, saved: [] };
  }

  /** Reruns now, and again for as long as files are saved meanwhile. */
  async rerun(): Promise<void> {
    if (this.#current) return this.#current.abort();
    for (let isDue = true; isDue && !this.#isClosed; isDue = this.#saved.size > 0) {
      this.#current = new AbortController();
      const saved = [...this.#saved].map((file) => this.#shortName(file));
      this.#saved.clear();
      this.status = { ...this.status, saved, buildFailure: undefined, problem: undefined };
      const outcome = await this.#cycle(this.#current.signal).catch((error: unknown) => ({
        problem: messageOf(error),
      }));
      this.#enter(undefined);
      if (this.#saved.size === 0) this.#tell({ ...outcome, phase: 'waiting' });
    }
    this.#current = undefined;
  }

  /** Says that the server has been restarted by other means, and may write its files again. */
  noteRestart(): void {
    this.#sinceMs = performance.now();
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#quiet);
    clearTimeout(this.#later);
    this.#tree.close();
    this.#current?.abort();
  }

  async #cycle(signal: AbortSignal): Promise<Partial<WatchStatus>> {
    const { build } = this.#options;
    this.#working = 'replaying';
    this.#sinceMs = performance.now();
    this.#reruns += 1;
    clearTimeout(this.#later);
    this.#tell({ phase: build ? 'building' : 'replaying' });
    await this.#options.stop();
    if (build && !signal.aborted) {
      this.#enter('building');
      const buildFailure = await runBuild(build.command, build.cwd, signal);
      if (buildFailure) return { buildFailure };
      this.#enter('replaying');
      if (this.#saved.size > 0) return {};
      this.#tell({ phase: 'replaying' });
    }
    if (!signal.aborted) await this.#options.replay(signal);
    return {};
  }

  /** Whatever has changed so far belongs to the activity that ends here. */
  #enter(working: 'building' | 'replaying' | undefined): void {
    this.#collect();
    this.#working = working;
    this.#sinceMs = performance.now();
  }

  #onQuiet(): void {
    this.#quiet = undefined;
    // A build is left to finish, so that it leaves no half-written output. Its changes are judged at its end.
    if (this.#working === 'building') return;
    if (this.#collect()) void this.rerun();
  }

  #collect(): boolean {
    if (this.#isClosed) return false;
    const activity = this.#activity();
    let hasSave = false;
    for (const change of this.#tree.takeChanges()) {
      const author = this.#authorship.authorOf(change, activity, this.#reruns);
      if (author === 'doubtful') this.#rerunLater(change.file);
      if (author !== 'user') continue;
      this.#saved.add(change.file);
      hasSave = true;
    }
    return hasSave;
  }

  #rerunLater(file: string): void {
    clearTimeout(this.#later);
    this.#later = setTimeout(() => {
      this.#saved.add(file);
      void this.rerun();
    }, SETTLING_MS);
  }

  #activity(): Activity {
    const elapsedMs = performance.now() - this.#sinceMs;
    if (this.#working === 'building') return 'building';
    if (this.#working)
      return elapsedMs < SETTLING_MS ? 'starting' : elapsedMs < SLOWEST_START_MS ? 'settling' : 'serving';
    if (!this.#options.isServing()) return elapsedMs < SETTLING_MS ? 'ended' : 'nothing';
    return elapsedMs < SETTLING_MS ? 'settling' : 'serving';
  }

  #shortName(file: string): string {
    const folder = this.#options.project.folders.find((candidate) => isWithin(file, candidate));
    return folder === undefined ? file : relative(folder, file);
  }

  #tell(change: Partial<WatchStatus>): void {
    this.status = { ...this.status, ...change };
    if (!this.#isClosed) this.#options.onStatus(this.status);
  }
}
