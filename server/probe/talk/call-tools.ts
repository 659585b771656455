import { META } from '../../core/protocol/methods.ts';
import type { UserAnswer } from '../../core/wire/send.ts';
import type { Client } from '../client.ts';
import { defaultAnswer } from '../default-answer.ts';
import { asTaskIfRequired, type Draft, lineFor, readDraft, withParams } from './outgoing.ts';
import { type Caller, followRounds } from './rounds.ts';

/** A tool to call, as `--call` names it. */
export interface ToolCall {
  name: string;
  /** A JSON object, as it was typed. */
  argumentsJson: string;
}

/** A modern server asks only for what the request declares, and otherwise refuses the call. */
const ANSWERABLE = { roots: {}, elicitation: { form: {} } };

function draftOf({ name, argumentsJson }: ToolCall, { run, capabilities }: Client): Draft {
  const { session } = run.analysis;
  const meta = { [META.clientCapabilities]: { ...ANSWERABLE, ...capabilities } };
  const draft = withParams(readDraft('{"method":"tools/call"}'), {
    name: JSON.stringify(name),
    arguments: argumentsJson,
    _meta: session.era === 'modern' ? JSON.stringify(meta) : undefined,
  });
  return asTaskIfRequired(draft, session);
}

function unattended(client: Client): Caller {
  const answered = new Set<string>();
  return {
    async send(draft) {
      // The analysis lets a task take any time, and nobody is here to cancel it.
      const timeoutMs = draft.method === 'tasks/result' ? client.run.analysis.header.timeoutMs : undefined;
      return (await client.send(lineFor(client, draft), { timeoutMs }))[0];
    },
    async answer(method, params) {
      // The same answer would only bring the same question once more.
      const question = JSON.stringify([method, params]);
      if (answered.has(question)) return undefined;
      answered.add(question);
      return defaultAnswer({ method, params }) as UserAnswer;
    },
  };
}

/** Calls each tool in turn, with nobody there to answer its questions. */
export async function callTools(client: Client, calls: ToolCall[]): Promise<void> {
  for (const call of calls) {
    // A tool has side effects, so it is not called when its outcome could not be seen.
    if (client.run.analysis.lifetime.gapUs !== undefined) return;
    await followRounds(draftOf(call, client), unattended(client));
  }
}
