import { resultOf } from '../core/protocol/message.ts';
import { LISTS } from '../core/protocol/methods.ts';
import { asString, type JsonObject } from '../core/text/json.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import { Client, type ClientOptions } from './client.ts';
import { setLogLevel, shakeHands } from './handshake.ts';
import { Run, type RunOptions } from './run.ts';
import type { ToolCall } from './talk/call-tools.ts';
import type { Outcome } from './waits.ts';

const MAX_PAGES = 1000;

/** What to record, and what to say to the server. */
export interface Plan extends RunOptions, ClientOptions {
  calls?: ToolCall[];
  logLevel?: string;
}

/** Follows the cursors, but never the same one twice. Gives the outcome of the last page. */
export async function listAll(client: Client, method: string): Promise<Outcome> {
  const cursors = new Set<string>();
  for (let params: JsonObject | undefined; ;) {
    const outcome = await client.request(method, params);
    const cursor = outcome.kind === 'result' ? asString(resultOf(outcome.reply)?.['nextCursor']) : undefined;
    if (!cursor || cursors.has(cursor) || cursors.size >= MAX_PAGES) return outcome;
    cursors.add(cursor);
    params = { cursor };
  }
}

export async function listDeclared(client: Client): Promise<void> {
  const declared = client.run.analysis.session.serverCapabilities ?? {};
  for (const { method } of LISTS.filter(({ capability }) => declared[capability])) {
    // A server that is stuck would cost a whole time-out for each list.
    if ((await listAll(client, method)).kind === 'timed-out') break;
  }
}

/** The handshake, the lists that the server declares, and the calls that the user asked for. */
export async function converse(client: Client, { handshake = 'auto', logLevel, calls = [] }: Plan): Promise<void> {
  if (!(await shakeHands(client, handshake))) return;
  if (logLevel !== undefined) await setLogLevel(client, logLevel);
  await listDeclared(client);
  if (calls.length > 0) await (await import('./talk/call-tools.ts')).callTools(client, calls);
}

/** Starts a server and converses with it. It is left running. */
export function launch(spec: LaunchSpec, plan: Plan = {}): { run: Run; client: Client; conversed: Promise<void> } {
  const run = new Run(spec, { ...plan, handshake: plan.handshake ?? 'auto' });
  const client = new Client(run, plan);
  return { run, client, conversed: converse(client, plan) };
}
