import { relative } from 'node:path';
import { isInOutputFolder, kindOf, needsBuild } from './file-kinds.ts';
import type { FileChange } from './file-tree.ts';
import { isWithin, type Project } from './project.ts';

/**
 * What of ours was running when a file changed. `settling` is the first seconds after a replay whose server lives on,
 * and `serving` the time after them.
 */
export type Activity = 'building' | 'replaying' | 'settling' | 'serving' | 'nothing';

/** How many reruns in a row a file may cause by changing whenever we run something, before it is taken for our own. */
const BENEFIT_OF_DOUBT = { stranger: 1, familiar: 5 };

/**
 * Tells the user's saves from what the build and the server write. No system says who wrote a file, so this goes by
 * its kind and by the moment. A file that changes again in each rerun that it causes soon causes no more.
 */
export class Authorship {
  readonly #project: Project;
  /** The files that have changed while only the user can have changed them. */
  readonly #edited = new Set<string>();
  readonly #doubts = new Map<string, number>();

  constructor(project: Project) {
    this.#project = project;
  }

  isSave(change: FileChange, activity: Activity): boolean {
    const { file } = change;
    const isNamed = this.#project.files.includes(file);
    if (!isNamed && kindOf(file) === 'data' && activity !== 'nothing') return false;
    if (activity === 'nothing' || activity === 'serving') {
      this.#edited.add(file);
      this.#doubts.delete(file);
      return true;
    }
    if (activity === 'building' && !this.#isBuildInput(change)) return false;

    const isFamiliar = isNamed || this.#edited.has(file) || activity === 'settling';
    if (!isFamiliar && change.kind !== 'modified') this.#doubts.set(file, BENEFIT_OF_DOUBT.familiar);
    const doubts = (this.#doubts.get(file) ?? 0) + 1;
    this.#doubts.set(file, doubts);
    return doubts <= BENEFIT_OF_DOUBT[isFamiliar ? 'familiar' : 'stranger'];
  }

  /** Whatever else changes during a build, the server that starts after it sees. */
  #isBuildInput({ file }: FileChange): boolean {
    const { entry, folders } = this.#project;
    const isOutput = folders.some((folder) => isWithin(file, folder) && isInOutputFolder(relative(folder, file)));
    return !isOutput && (needsBuild(file) || (this.#edited.has(file) && file !== entry));
  }
}
