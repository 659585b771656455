import { type Dirent, type FSWatcher, readdirSync, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../core/user-error.ts';
import { statOf } from '../../store/paths.ts';
import { isSkippedFolder, kindOf } from './file-kinds.ts';
import type { Project } from './project.ts';

const MAX_WATCHED = 50_000;
/** Some file systems send no events: shared folders of containers and WSL, and network drives. */
const POLL = { leastMs: 1000, timesScanCost: 100 };

export interface FileChange {
  file: string;
  kind: 'created' | 'modified' | 'deleted';
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The files of a project. Events are only a hint: what has changed is found by looking, at a moment of the caller's. */
export class FileTree {
  readonly #project: Project;
  readonly #onHint: () => void;
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #poll: NodeJS.Timeout;
  #stamps = new Map<string, string>();

  constructor(project: Project, onHint: () => void) {
    this.#project = project;
    this.#onHint = onHint;
    const startMs = performance.now();
    if (this.takeChanges().length + this.#watchers.size > MAX_WATCHED) {
      this.#watchOnly(new Map());
      throw new UserError(
        `${project.folders.join(', ')} has more than 50,000 source files and folders. Name the server's own with --watch-path.`,
      );
    }
    this.#poll = setInterval(onHint, Math.max(POLL.leastMs, (performance.now() - startMs) * POLL.timesScanCost));
  }

  /** What has changed since the last call. */
  takeChanges(): FileChange[] {
    const earlier = this.#stamps;
    this.#stamps = this.#scan();
    const changes: FileChange[] = [];
    for (const [file, stamp] of this.#stamps) {
      if (earlier.get(file) !== stamp) changes.push({ file, kind: earlier.has(file) ? 'modified' : 'created' });
    }
    for (const file of earlier.keys()) if (!this.#stamps.has(file)) changes.push({ file, kind: 'deleted' });
    return changes;
  }

  close(): void {
    clearInterval(this.#poll);
    this.#watchOnly(new Map());
  }

  #scan(): Map<string, string> {
    const folders = [...this.#project.folders];
    const files = [...this.#project.files];
    for (const folder of folders) {
      if (folders.length + files.length > MAX_WATCHED) break;
      for (const entry of entriesOf(folder)) {
        if (!entry.isDirectory()) {
          if (kindOf(entry.name)) files.push(join(folder, entry.name));
        } else if (!isSkippedFolder(entry.name)) folders.push(join(folder, entry.name));
      }
    }
    // A folder that a build deletes and makes again is another folder, and needs another watcher.
    const watched = [...folders, ...this.#project.files.map((file) => dirname(file))];
    this.#watchOnly(new Map(watched.map((folder) => [`${statOf(folder)?.birthtimeNs} ${folder}`, folder])));

    const stamps = new Map<string, string>();
    for (const file of files) {
      const stats = statOf(file);
      if (stats) stamps.set(file, `${stats.mtimeNs} ${stats.size} ${stats.ino}`);
    }
    return stamps;
  }

  #watchOnly(folders: Map<string, string>): void {
    for (const [key, watcher] of this.#watchers) {
      if (folders.has(key)) continue;
      watcher.close();
      this.#watchers.delete(key);
    }
    for (const [key, folder] of folders) if (!this.#watchers.has(key)) this.#watch(key, folder);
  }

  #watch(key: string, folder: string): void {
    try {
      const watcher = watch(folder, (_, name) => {
        if (name === null || this.#mayMatter(join(folder, name))) this.#onHint();
      });
      this.#watchers.set(
        key,
        watcher.on('error', () => {}),
      );
    } catch {
      // The folder is gone, or the system has no watches left. The poll covers both.
    }
  }

  #mayMatter(path: string): boolean {
    return kindOf(path) !== undefined || this.#project.files.includes(path) || statOf(path)?.isDirectory() === true;
  }
}
