import { relative } from 'node:path';
import { isWithin } from '../../store/paths.ts';
import { isInOutputFolder, kindOf, needsBuild } from './file-kinds.ts';
import type { FileChange } from './file-tree.ts';
import type { Project } from './project.ts';

/**
 * What of ours was running when a file changed. A server is `starting` in the first seconds of a replay, `settling`
 * in the next few and just after it, and `serving` from then on. Just after a replay whose server has `ended`, our
 * own report may still be on its way into a file.
 */
export type Activity = 'building' | 'starting' | 'settling' | 'serving' | 'ended' | 'nothing';

/**
 * `doubtful` earns one more rerun, once the file has been left alone. That serves an editor that saves at every
 * keystroke, and catches out a server, which writes the file again.
 */
export type Author = 'user' | 'doubtful' | 'ours';

/** How many reruns in a row a file may cause by changing as soon as we run something. */
const BENEFIT_OF_DOUBT = { stranger: 1, familiar: 5 };

/** Tells the user's saves from what the build and the server write. No system says who wrote a file, so kind and moment do. */
export class Authorship {
  readonly #project: Project;
  /** The files that have changed at a time when only the user is likely to change them. */
  readonly #edited = new Set<string>();
  /** In how many reruns each file has changed since then, and the last of them. */
  readonly #streaks = new Map<string, { length: number; rerun: number }>();
  /** For each data file, the last rerun that wrote to it. */
  readonly #stateFiles = new Map<string, number>();

  constructor(project: Project) {
    this.#project = project;
  }

  /** `rerun` counts the reruns so far. */
  authorOf(change: FileChange, activity: Activity, rerun: number): Author {
    const { file } = change;
    const isNamed = this.#project.files.includes(file);
    const isData = !isNamed && kindOf(file) === 'data';
    if (isData && activity !== 'nothing') {
      if (activity !== 'ended') this.#stateFiles.set(file, rerun);
      if (this.#stateFiles.get(file) === rerun) return 'ours';
    }
    if (activity === 'building' && !this.#isBuildInput(file)) return 'ours';
    const isNeverWrittenByServers = file === this.#project.entry || needsBuild(file);
    const isQuiet = activity === 'nothing' || activity === 'serving' || (activity === 'ended' && !isData);
    if (isQuiet || (activity !== 'building' && isNeverWrittenByServers)) {
      this.#edited.add(file);
      this.#streaks.delete(file);
      return 'user';
    }

    const isKnown = isNamed || this.#edited.has(file);
    const earlier = this.#streaks.get(file) ?? { length: 0, rerun: -1 };
    const length = !isKnown && change.kind !== 'modified' ? Infinity : earlier.length + Number(earlier.rerun !== rerun);
    this.#streaks.set(file, { length, rerun });
    if (!isKnown && (activity === 'building' || activity === 'starting'))
      return length <= BENEFIT_OF_DOUBT.stranger ? 'user' : 'ours';
    if (length <= BENEFIT_OF_DOUBT.familiar) return 'user';
    return length === BENEFIT_OF_DOUBT.familiar + 1 ? 'doubtful' : 'ours';
  }

  /** Whatever else changes during a build, the server that starts after it sees. */
  #isBuildInput(file: string): boolean {
    const { entry, folders } = this.#project;
    const isOutput = folders.some((folder) => isWithin(file, folder) && isInOutputFolder(relative(folder, file)));
    return !isOutput && (needsBuild(file) || (this.#edited.has(file) && file !== entry));
  }
}
