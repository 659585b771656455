import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Child, type Outcome } from './child.ts';
import { STDIOSCOPE } from './paths.ts';

/** Variables that would let the real user's settings, or the test runner's, into a run. */
const NOT_INHERITED = /^(XDG_|npm_|FORCE_COLOR$|NO_COLOR$|CODEX_HOME$|CLAUDE_CONFIG_DIR$)/i;

export interface StartOptions {
  /** Added to the sandbox's environment; `undefined` removes a variable. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
}

export interface Backend {
  /** The link that the command printed, with its token. */
  url: string;
  child: Child;
}

/** A throw-away user: a home, a data folder, a working folder, and the processes started in them. */
export class Sandbox {
  readonly #root = realpathSync(mkdtempSync(join(tmpdir(), 'stdioscope-test-')));
  readonly #children: Child[] = [];
  readonly #undos: (() => void)[] = [];
  readonly cwd = join(this.#root, 'work');
  readonly home = join(this.#root, 'home');
  readonly dataFolder = join(this.#root, 'data');
  readonly env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name))),
    HOME: this.home,
    USERPROFILE: this.home,
    APPDATA: join(this.home, 'AppData', 'Roaming'),
    LOCALAPPDATA: join(this.home, 'AppData', 'Local'),
    STDIOSCOPE_HOME: this.dataFolder,
  };
  /** The command line that `start`, `run` and `serve` put before their arguments. */
  command = [process.execPath, STDIOSCOPE];

  constructor() {
    mkdirSync(this.cwd);
    mkdirSync(this.home);
  }

  path(...segments: string[]): string {
    return resolve(this.cwd, ...segments);
  }

  /** Writes a file, and any folders above it. Returns its absolute path. */
  write(name: string, content: string | Uint8Array): string {
    const file = this.path(name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  }

  read(name: string): string {
    return readFileSync(this.path(name), 'utf8');
  }

  /** The files in the data folder's list of captures, oldest first. */
  captures(): string[] {
    const folder = join(this.dataFolder, 'captures');
    const names = existsSync(folder) ? readdirSync(folder).toSorted() : [];
    return names.filter((name) => /^[^.]+\.jsonl$/.test(name)).map((name) => join(folder, name));
  }

  /** Starts any program. It is stopped with the sandbox. */
  spawn(commandLine: string[], { env, cwd = this.cwd }: StartOptions = {}): Child {
    const child = new Child(commandLine, { cwd, env: { ...this.env, ...env } });
    this.#children.push(child);
    return child;
  }

  /** Starts stdioscope and leaves its stdin open. */
  start(args: string[], options?: StartOptions): Child {
    return this.spawn([...this.command, ...args], options);
  }

  /** Runs stdioscope to its end. */
  run(args: string[], options: StartOptions & { input?: string | Uint8Array } = {}): Promise<Outcome> {
    const child = this.start(args, options);
    child.process.stdin.end(options.input);
    return child.finished;
  }

  /** Runs `check --json`, which must get as far as a report. */
  async check(args: string[], options?: StartOptions) {
    const outcome = await this.run(['check', '--json', ...args], options);
    if (outcome.stdout === '') throw new Error(`check printed no report:\n${outcome.stderr}`);
    return { ...outcome, report: JSON.parse(outcome.stdout) };
  }

  /** Starts a command that serves the page, on a free port, and waits for its link. */
  async serve(args: string[] = [], options?: StartOptions): Promise<Backend> {
    const flagsAt = args[0] === 'demo' || args[0] === 'open' ? 1 : 0;
    const child = this.start(args.toSpliced(flagsAt, 0, '--port', '0', '--no-open'), options);
    const [url] = await child.waitFor(/http:\/\/\S+(?=\s)/);
    return { url, child };
  }

  /** Undoes something that would keep the sandbox from being deleted. */
  beforeDisposal(undo: () => void): void {
    this.#undos.push(undo);
  }

  async dispose(): Promise<void> {
    await Promise.all(this.#children.map((child) => child.stop()));
    for (const undo of this.#undos) undo();
    await rm(this.#root, { recursive: true, force: true, maxRetries: 5 });
  }
}
