import type { z } from 'zod';
import { listedUpTo } from '../core/report/listed-up-to.ts';
import { UserError } from '../core/user-error.ts';
import type { ReplayPreview, replayRequestSchema } from '../core/wire/replay.ts';
import { Blanks } from '../probe/replay/blanks.ts';
import { playScript, startReplay } from '../probe/replay/play.ts';
import { callsOf, readScript, type Script } from '../probe/replay/script.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import type { OpenCapture } from './open-capture.ts';
import type { Workspace } from './workspace.ts';

export type ReplayChoices = z.output<typeof replayRequestSchema>;

async function filledScript({ followed }: OpenCapture, all: boolean, values: Record<string, string> = {}) {
  await followed.caughtUp();
  const blanks = new Blanks(followed.analysis.header);
  blanks.give(values);
  return { script: blanks.fillScript(readScript(followed, all)), missing: blanks.missing };
}

export async function previewReplay(capture: OpenCapture, all: boolean): Promise<ReplayPreview> {
  const { script, missing } = await filledScript(capture, all);
  return { calls: callsOf(script), blanks: missing };
}

/** A capture's script, with the user's values in it. It holds no placeholder that the user has not agreed to send. */
export async function scriptOf(capture: OpenCapture, { all, values, allowsMissing }: ReplayChoices): Promise<Script> {
  const { script, missing } = await filledScript(capture, all, values);
  if (missing.length === 0 || allowsMissing) return script;
  throw new UserError(
    `Give a value for ${listedUpTo(
      10,
      missing.map(({ name }) => `\`${name}\``),
    )}.`,
  );
}

/** Plays a script to a fresh server, which is left running for the user to talk to. */
export function launchReplay(workspace: Workspace, spec: LaunchSpec, script: Script, source: OpenCapture): OpenCapture {
  const timeoutMs = workspace.options.plan.timeoutMs ?? source.followed.analysis.header.timeoutMs;
  const client = startReplay(spec, script, { timeoutMs, replayOf: source.file });
  // After the adoption, so that a question with no recorded answer falls through to the page.
  const conversed = Promise.resolve().then(() => playScript(client, script));
  return workspace.adopt(client.run, client, conversed);
}
