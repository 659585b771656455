import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { UserError } from '../core/user-error.ts';
import type { Client } from '../probe/client.ts';
import { launch, type Plan } from '../probe/conversation.ts';
import type { Run } from '../probe/run.ts';
import { ATTENDED_CAPABILITIES } from '../probe/talk/capabilities.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import { FollowedCapture } from '../store/followed-capture.ts';
import { deleteCapture, libraryFileOf, libraryFiles, libraryIdOf } from '../store/library-files.ts';
import { isBeingRecorded } from '../store/library.ts';
import { compareWith } from './comparisons.ts';
import { OpenCapture } from './open-capture.ts';

/** Of the captures that nothing uses, only the most recent keep their index in memory. */
const KEPT_IDLE = 8;

const idParams = z.object({ id: z.string() });

export interface WorkspaceOptions {
  /** How a server is launched from the page. */
  plan: Plan;
  /** Whether a follow-up run may start unasked. */
  reruns: boolean;
}

/** The servers that one backend runs, and the captures that it has open. */
export class Workspace {
  readonly options: WorkspaceOptions;
  /** The one that was used last comes last. */
  readonly #captures = new Map<string, OpenCapture>();
  /** The files outside the data folder that the user named. The page can reach no other. */
  readonly #outsideFiles = new Map<string, string>();
  readonly #launchListeners: ((capture: OpenCapture) => void)[] = [];

  constructor(options: WorkspaceOptions) {
    this.options = options;
  }

  /** The capture that a route's `:id` names. */
  captureOf({ params }: Pick<FastifyRequest, 'params'>): Promise<OpenCapture> {
    return this.open(idParams.parse(params).id);
  }

  async open(id: string): Promise<OpenCapture> {
    const file = this.#outsideFiles.get(id) ?? libraryFileOf(id);
    if (file === undefined || !(this.#captures.has(id) || existsSync(file))) {
      throw new UserError(
        'There is no such capture. It was deleted, or opened by a stdioscope that has since stopped.',
      );
    }
    return this.openFile(file);
  }

  async openFile(file: string, restMs?: number): Promise<OpenCapture> {
    const id = this.#idOf(file);
    const known = this.#captures.get(id);
    if (known) return this.#keep(known);
    const { launchFromHeader } = await import('../hosts/launch.ts');
    const followed = await FollowedCapture.open(file, restMs);
    const recall = () => launchFromHeader(followed.analysis.header);
    const rival = this.#captures.get(id);
    if (rival) followed.close();
    return this.#keep(rival ?? new OpenCapture(id, followed, { recall }));
  }

  launch(spec: LaunchSpec, plan = this.options.plan): OpenCapture {
    const { run, client, conversed } = launch(spec, { capabilities: ATTENDED_CAPABILITIES, ...plan });
    return this.adopt(run, client, conversed);
  }

  /** Takes charge of a run that was started elsewhere. */
  adopt(run: Run, client: Client, conversed = Promise.resolve()): OpenCapture {
    const { followed, spec } = run;
    const origin = { run, client, conversed, recall: () => spec };
    const capture = this.#keep(new OpenCapture(this.#idOf(followed.file), followed, origin));
    for (const listener of this.#launchListeners) listener(capture);
    return capture;
  }

  onLaunch(listener: (capture: OpenCapture) => void): void {
    this.#launchListeners.push(listener);
  }

  /** Starts a capture's server afresh, with the same handshake and time-out. No tool call is repeated. */
  async restart(capture: OpenCapture): Promise<OpenCapture> {
    const spec = capture.launchSpec();
    const { plan } = this.options;
    const { handshake = plan.handshake, timeoutMs = plan.timeoutMs } = capture.run?.options ?? {};
    await capture.run?.stop();
    const successor = this.launch(spec, { ...plan, handshake, timeoutMs });
    compareWith(successor, capture);
    capture.handOver(successor);
    return successor;
  }

  /** Works for a capture that cannot be opened, too. */
  async delete(id: string): Promise<void> {
    const stored = libraryFiles().find((file) => file.id === id);
    if (!stored) throw new UserError('Only a capture in the data folder can be deleted.');
    const capture = this.#captures.get(id);
    if (!capture?.run && isBeingRecorded(stored)) {
      throw new UserError('Another process is still recording this capture. Stop its server first.');
    }
    await capture?.run?.stop();
    this.#forget(id, 'This capture was deleted.');
    deleteCapture(stored.file);
  }

  #idOf(path: string): string {
    const file = resolve(path);
    const libraryId = libraryIdOf(file);
    if (libraryId !== undefined) return libraryId;
    const id = `file-${createHash('sha256').update(file).digest('hex').slice(0, 16)}`;
    this.#outsideFiles.set(id, file);
    return id;
  }

  #keep(capture: OpenCapture): OpenCapture {
    this.#captures.delete(capture.id);
    this.#captures.set(capture.id, capture);
    const idle = [...this.#captures.values()].filter(({ isInUse }) => !isInUse);
    for (const { id } of idle.slice(0, -KEPT_IDLE)) this.#forget(id, 'This capture was closed. Reload the page.');
    return capture;
  }

  #forget(id: string, reason: string): void {
    this.#captures.get(id)?.close(reason);
    this.#captures.delete(id);
  }
}
