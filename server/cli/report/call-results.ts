import type { Analysis } from '../../core/analysis.ts';
import { type Message, resultOf } from '../../core/protocol/message.ts';
import { nameOf, quote } from '../../core/report/wording.ts';
import { asArray, asObject, asString } from '../../core/text/json.ts';
import type { ToolCall } from '../../probe/conversation.ts';
import { prose } from '../terminal/colors.ts';

const SHOWN_CHARACTERS = 300;
const MAX_CALLS = 20;

function describe(reply: Message): string {
  const result = resultOf(reply);
  const said = result
    ? (asString(asObject(asArray(result['content'])[0])?.['text']) ?? JSON.stringify(result))
    : (asString(asObject(reply.body['error'])?.['message']) ?? '');
  const verb = reply.kind === 'error' ? 'was refused with' : result?.['isError'] === true ? 'failed with' : 'returned';
  return `${verb} ${quote(said, SHOWN_CHARACTERS)}`;
}

/** Notes the start of each tool's answer. Returns the way to get them as part of a report. */
export function watchCalls(analysis: Analysis, calls: ToolCall[]): () => { text: string } {
  const lines: string[] = [];
  let sent = 0;
  analysis.observe((message) => {
    const { exchange, sender } = message;
    if (exchange?.method !== 'tools/call') return;
    if (sender === 'client') sent += 1;
    else if (lines.length < MAX_CALLS) lines.push(`${nameOf(exchange)} ${describe(message)}`);
  });
  return () => {
    const unsent = calls
      .slice(sent)
      .map(({ name }) => `${quote(name)} was not called, because the run did not get that far.`);
    return { text: [...lines, ...unsent].map((line) => prose(line)).join('\n') };
  };
}
