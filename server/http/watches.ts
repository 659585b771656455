import { once } from 'node:events';
import { UserError } from '../core/user-error.ts';
import { type BuildFailure, WATCH } from '../core/wire/replay.ts';
import { buildFolderOf, type Project, projectOf } from '../probe/watch/project.ts';
import { Rerunner } from '../probe/watch/rerunner.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import { compareWith } from './comparisons.ts';
import type { OpenCapture } from './open-capture.ts';
import { launchReplay, type ReplayChoices, scriptOf } from './replays.ts';
import type { Workspace } from './workspace.ts';

export interface WatchChoices extends Partial<Omit<ReplayChoices, 'all'>> {
  build?: string;
  project?: Project;
  /** Of a build that was run before the watch began. */
  buildFailure?: BuildFailure;
}

interface Setup {
  spec: LaunchSpec;
  project: Project;
  build: string | undefined;
  launch: () => OpenCapture;
}

/** Reruns one server on save. It shows on the server's latest capture, and moves on with each restart or replay. */
class Watch {
  readonly setup: Setup;
  readonly rerunner: Rerunner;
  current: OpenCapture;
  readonly #workspace: Workspace;
  /** The latest run that was not cut short by a save. */
  #baseline: OpenCapture;
  #unsubscribe: (() => void) | undefined;

  constructor(workspace: Workspace, capture: OpenCapture, setup: Setup, buildFailure?: BuildFailure) {
    const { spec, project, build } = setup;
    this.setup = setup;
    this.#workspace = workspace;
    this.current = this.#baseline = capture;
    this.rerunner = new Rerunner({
      project,
      build: build === undefined ? undefined : { command: build, cwd: buildFolderOf(spec) },
      replay: (signal) => this.#replay(signal),
      stop: async () => this.current.run?.stop(),
      isServing: () => this.current.followed.isLive,
      onStatus: (status) => this.current.publish(WATCH, status),
    });
    this.rerunner.status.buildFailure = buildFailure;
    this.#moveTo(capture);
  }

  close(): void {
    this.rerunner.close();
    this.#leave();
  }

  async #replay(signal: AbortSignal): Promise<void> {
    const previous = this.current;
    const next = this.setup.launch();
    compareWith(next, this.#baseline);
    this.#moveTo(next);
    previous.handOver(next);
    await Promise.race([next.conversed, once(signal, 'abort')]);
    if (!signal.aborted) this.#baseline = next;
  }

  #leave(): void {
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
    this.current.publish(WATCH, null);
  }

  #moveTo(capture: OpenCapture): void {
    this.#leave();
    this.current = capture;
    capture.publish(WATCH, this.rerunner.status);
    const known = capture.standing.successor;
    this.#unsubscribe = capture.onChange(() => {
      const { successor } = capture.standing;
      if (capture.closedFor !== undefined) this.close();
      else if (successor !== null && successor !== known) void this.#follow(successor);
    });
  }

  async #follow(id: string): Promise<void> {
    const successor = await this.#workspace.open(id);
    if (!this.#unsubscribe || successor === this.current) return;
    this.#baseline = successor;
    this.rerunner.noteRestart();
    this.#moveTo(successor);
  }
}

const serverKey = ({ command, args, cwd }: LaunchSpec): string => JSON.stringify([command, args, cwd]);

/** The servers that one backend reruns on save. Each is watched once, whichever of its captures the switch is on. */
export class Watches {
  static readonly #ofWorkspace = new WeakMap<Workspace, Watches>();
  readonly #workspace: Workspace;
  /** A closed one stays, to remember its build command and its folders. */
  readonly #byServer = new Map<string, Watch>();

  private constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  static of(workspace: Workspace): Watches {
    const watches = Watches.#ofWorkspace.get(workspace) ?? new Watches(workspace);
    Watches.#ofWorkspace.set(workspace, watches);
    return watches;
  }

  async start(capture: OpenCapture, choices: WatchChoices): Promise<void> {
    const spec = capture.launchSpec();
    const launch = await this.#launcher(capture, spec, choices);
    const earlier = this.#byServer.get(serverKey(spec));
    const project = choices.project ?? earlier?.setup.project ?? projectOf(spec);
    const build = choices.build ?? earlier?.setup.build;
    earlier?.close();
    const watch = new Watch(this.#workspace, capture, { spec, project, build, launch }, choices.buildFailure);
    this.#byServer.set(serverKey(spec), watch);
  }

  /** A new command is tried at once, so that a mistake in it shows while the user is looking. */
  setBuild(capture: OpenCapture, build: string | undefined): void {
    const earlier = [...this.#byServer.values()].find(({ current }) => current === capture);
    if (!earlier) throw new UserError('Turn on "Rerun on save" first.');
    earlier.close();
    const watch = new Watch(this.#workspace, capture, { ...earlier.setup, build });
    this.#byServer.set(serverKey(watch.setup.spec), watch);
    if (build !== undefined) void watch.rerunner.rerun();
  }

  stop(capture?: OpenCapture): void {
    for (const watch of this.#byServer.values()) if (!capture || watch.current === capture) watch.close();
  }

  /** Our own client is simply run again: it may not have finished, and it adapts to what the server has become. */
  async #launcher(capture: OpenCapture, spec: LaunchSpec, choices: WatchChoices): Promise<() => OpenCapture> {
    const workspace = this.#workspace;
    const handshake = capture.run?.options.handshake;
    if (handshake !== undefined) return () => workspace.launch(spec, { ...workspace.options.plan, handshake });
    const { values = {}, allowsMissing = false } = choices;
    const script = await scriptOf(capture, { all: false, values, allowsMissing });
    return () => launchReplay(workspace, spec, script, capture);
  }
}
