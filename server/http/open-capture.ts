import { PLACEHOLDERS } from '../core/compare/removed.ts';
import { joinCommand } from '../core/text/command-line.ts';
import { UserError } from '../core/user-error.ts';
import type { Standing } from '../core/wire/capture-state.ts';
import type { LaunchForm } from '../core/wire/launch.ts';
import type { Client } from '../probe/client.ts';
import type { Run } from '../probe/run.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import type { FollowedCapture } from '../store/followed-capture.ts';
import { libraryIdOf, readName, writeName } from '../store/library-files.ts';
import { isOwnCapture } from '../store/own-capture.ts';
import { editedLaunch, typedLaunch, withVariables } from './typed-launch.ts';

/** Where a capture comes from. Only one that this backend launched has a run and a client. */
export interface Origin {
  run?: Run;
  client?: Client;
  conversed?: Promise<void>;
  /** The launch as it was made, or as near to it as the header allows. */
  recall: () => LaunchSpec;
}

/** A capture that the backend has in hand, and all that its tabs are told besides its records. */
export class OpenCapture {
  readonly id: string;
  readonly file: string;
  readonly followed: FollowedCapture;
  readonly run: Run | undefined;
  readonly client: Client | undefined;
  /** Resolves when the handshake, the lists and any calls are done. */
  readonly conversed: Promise<void>;
  readonly isInLibrary: boolean;
  readonly #listeners = new Set<() => void>();
  readonly #recall: () => LaunchSpec;
  #name: string | undefined;
  /** What the user has confirmed. */
  #spec: LaunchSpec | undefined;
  #features: Record<string, unknown> = {};
  #successor: string | null = null;
  #closedFor: string | undefined;

  constructor(id: string, followed: FollowedCapture, { run, client, conversed, recall }: Origin) {
    this.id = id;
    this.file = followed.file;
    this.followed = followed;
    this.run = run;
    this.client = client;
    this.conversed = conversed ?? Promise.resolve();
    this.isInLibrary = libraryIdOf(this.file) !== undefined;
    this.#name = this.isInLibrary ? readName(this.file) : undefined;
    this.#recall = recall;
    followed.onChange(() => this.#announce());
  }

  get name(): string | undefined {
    return this.#name;
  }

  /** Whether its server runs, or a tab or a feature listens to it. */
  get isInUse(): boolean {
    return this.#listeners.size > 0 || this.run?.isOver === false;
  }

  /** Why it can no longer be read. */
  get closedFor(): string | undefined {
    return this.#closedFor;
  }

  get standing(): Standing {
    const { followed, run } = this;
    const { readBytes, totalBytes } = followed.progress;
    return {
      name: this.#name ?? null,
      isInLibrary: this.isInLibrary,
      isLive: followed.isLive,
      indexed: run || followed.failure ? 1 : readBytes / totalBytes,
      readFailure: followed.failure ?? null,
      run: run && !run.isOver ? { isStdinOpen: run.canWrite } : null,
      launchNeeds: this.#launchNeeds,
      successor: this.#successor,
      features: this.#features,
    };
  }

  /** The listener runs in the midst of recording, so it must be quick. Returns the way to stop. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Tells every tab what a feature has to say. Nothing, null or undefined, withdraws it. */
  publish(name: string, value: unknown): void {
    this.#features = { ...this.#features, [name]: value ?? undefined };
    this.#announce();
  }

  /** Sends the tabs that show this capture to another. */
  handOver(successor: OpenCapture): void {
    this.#successor = successor.id;
    this.#announce();
  }

  rename(name: string): void {
    if (!this.isInLibrary) throw new UserError('Only a capture in the data folder can be named.');
    writeName(this.file, name);
    this.#name = name || undefined;
    this.#announce();
  }

  /** How to start its server again. */
  launchSpec(): LaunchSpec {
    if (this.#launchNeeds.consent) {
      throw new UserError('This capture may be someone else’s. Confirm its command before it is run.');
    }
    return this.#spec ?? this.#recall();
  }

  /** Takes what the user has read, corrected and agreed to as the way to start its server. */
  confirmLaunch(form: LaunchForm): void {
    const { header } = this.followed.analysis;
    const [placeholder] = (header.redacted && `${form.commandLine} ${form.cwd}`.match(PLACEHOLDERS)) ?? [];
    if (placeholder)
      throw new UserError(`\`${placeholder}\` stands for what the export removed. Put your own in its place.`);
    const isAsRecorded = form.commandLine === joinCommand([header.command, ...header.args]) && form.cwd === header.cwd;
    if (this.#isForeign) this.#spec = typedLaunch(form);
    else if (isAsRecorded) this.#spec = withVariables(this.#recall(), form.env);
    else this.#spec = editedLaunch(this.#recall(), form);
    this.#announce();
  }

  close(reason: string): void {
    this.#closedFor = reason;
    this.#announce();
    this.followed.close();
  }

  get #isForeign(): boolean {
    return !this.run && !isOwnCapture(this.followed);
  }

  get #launchNeeds(): Standing['launchNeeds'] {
    if (this.#spec || this.run) return { consent: false, envNames: [] };
    const { host, configuredEnvNames } = this.followed.analysis.header;
    const consent = this.#isForeign;
    const canReadConfig = !consent && host?.config !== undefined;
    return { consent, envNames: canReadConfig ? [] : configuredEnvNames.filter((name) => !(name in process.env)) };
  }

  #announce(): void {
    for (const listener of this.#listeners) listener();
  }
}
