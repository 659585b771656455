import type { Analysis } from '../../core/analysis.ts';
import { errorOf, type Message, resultOf } from '../../core/protocol/message.ts';
import { listed, nameOf, quote } from '../../core/report/wording.ts';
import { asArray, asObject, asString } from '../../core/text/json.ts';
import type { ToolCall } from '../../probe/talk/call-tools.ts';
import { prose } from '../terminal/colors.ts';

const SHOWN_CHARACTERS = 300;
const MAX_LINES = 20;

const isAsking = (reply: Message): boolean => resultOf(reply)?.['resultType'] === 'input_required';

function describeQuestions(requests: unknown): string {
  const methods = Object.values(asObject(requests) ?? {}).map((request) => asString(asObject(request)?.['method']));
  const names = [...new Set(methods)].map((method) => quote(method ?? ''));
  return names.length > 0 ? `asked for ${listed(names)}, which the page lets you answer` : 'asked to be called again';
}

function describe(reply: Message): string {
  const result = resultOf(reply);
  if (isAsking(reply)) return describeQuestions(result?.['inputRequests']);
  if (result?.['task'] !== undefined) return 'started a task';
  const said = result
    ? (asString(asObject(asArray(result['content'])[0])?.['text']) ?? JSON.stringify(result))
    : (asString(errorOf(reply)?.['message']) ?? '');
  const verb = reply.kind === 'error' ? 'was refused with' : result?.['isError'] === true ? 'failed with' : 'returned';
  return `${verb} ${quote(said, SHOWN_CHARACTERS)}`;
}

/** Notes the start of each tool's answer. Returns the way to get them as part of a report. */
export function watchCalls(analysis: Analysis, calls: ToolCall[]): () => { text: string } {
  const lines: string[] = [];
  const called = new Set<string | undefined>();
  analysis.observe((message) => {
    const { exchange, sender } = message;
    if (exchange?.asker !== 'client' || !['tools/call', 'tasks/result'].includes(exchange.method)) return;
    if (sender === 'client') called.add(exchange.subject);
    else if (lines.length < MAX_LINES) {
      const line = `${nameOf(exchange)} ${describe(message)}`;
      if (!isAsking(message) || line !== lines.at(-1)) lines.push(line);
    }
  });
  return () => {
    const unsent = calls
      .filter(({ name }) => !called.has(name))
      .map(({ name }) => `${quote(name)} was not called, because the run did not get that far.`);
    return { text: [...lines, ...unsent].map((line) => prose(line)).join('\n') };
  };
}
