import { listed, quote, plural } from '../../server/core/report/wording.ts';
import type { CaptureState } from '../../server/core/wire/capture-state.ts';
import type { Tone } from '../ui/tone-icon.tsx';

/** Backticks enclose code. */
export interface Headline {
  tone: Tone;
  title: string;
  detail?: string;
  isBusy?: boolean;
}

function describeSession({ session: { server, revision }, lists }: CaptureState): string {
  const who = server?.name ? quote(`${server.name} ${server.version}`.trim()) : 'The server';
  const offers = [
    lists.tools && plural(lists.tools.length, 'tool'),
    lists.resources && plural(lists.resources.length, 'resource'),
    lists.prompts && plural(lists.prompts.length, 'prompt'),
  ].filter((offer) => offer !== undefined);
  const offered = offers.length > 0 ? `, and lists ${listed(offers)}` : '';
  return `${who} speaks MCP ${revision}${offered}.`;
}

/** The verdict, or else how far the session has come. It never says more than the capture shows. */
export function headlineOf(state: CaptureState): Headline {
  const { report, indexed, isLive, waiting, session, stats } = state;
  if (report.verdict) {
    return { tone: report.verdict.severity, title: report.verdict.message, detail: report.verdict.fix };
  }
  if (indexed < 1 && !isLive) {
    return { tone: 'info', isBusy: true, title: 'Reading the capture', detail: 'No fault so far.' };
  }
  if (waiting.oldest && isLive) {
    const title = `Waiting for the reply to ${quote(waiting.oldest.method)}`;
    const detail = `No fault so far. A request counts as unanswered after ${state.header.timeoutMs / 1000} s.`;
    return { tone: 'info', isBusy: true, title, detail };
  }
  if (session.revision !== undefined) {
    return { tone: 'success', title: 'Connected, with no fault found', detail: describeSession(state) };
  }
  const replyCount = stats.reduce((sum, { replies }) => sum + replies, 0);
  if (replyCount > 0 && !session.isMcp) {
    const detail = `Plain JSON-RPC, with ${plural(replyCount, 'request')} answered.`;
    return { tone: 'success', title: 'No fault found', detail };
  }
  if (isLive) return { tone: 'neutral', title: 'No fault so far', detail: 'No handshake has been made yet.' };
  return { tone: 'neutral', title: 'Nothing to judge', detail: 'The recording ended before a handshake was made.' };
}
