import { relative } from 'node:path';
import { messageOf } from '../../core/user-error.ts';
import type { WatchStatus } from '../../core/wire/replay.ts';
import { type Activity, Authorship } from './authorship.ts';
import { runBuild } from './build.ts';
import { FileTree } from './file-tree.ts';
import { isWithin, type Project } from './project.ts';

/** An editor may write a file twice, and "save all" writes several. */
const QUIET_MS = 60;
const SETTLING_MS = 3000;

export interface RerunOptions {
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
  readonly #options: RerunOptions;
  readonly #tree: FileTree;
  readonly #authorship: Authorship;
  readonly #saved = new Set<string>();
  #working: 'building' | 'replaying' | undefined;
  #replayedAtMs = -Infinity;
  #current: AbortController | undefined;
  #quiet: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(options: RerunOptions) {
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
      this.#replayedAtMs = performance.now();
      if (this.#saved.size === 0) this.#tell({ ...outcome, phase: 'waiting' });
    }
    this.#current = undefined;
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#quiet);
    this.#tree.close();
    this.#current?.abort();
  }

  async #cycle(signal: AbortSignal): Promise<Partial<WatchStatus>> {
    const { build } = this.#options;
    this.#working = 'replaying';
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
    const saves = this.#tree.takeChanges().filter((change) => this.#authorship.isSave(change, activity));
    for (const { file } of saves) this.#saved.add(file);
    return saves.length > 0;
  }

  #activity(): Activity {
    if (this.#working) return this.#working;
    if (!this.#options.isServing()) return 'nothing';
    return performance.now() - this.#replayedAtMs < SETTLING_MS ? 'settling' : 'serving';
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
