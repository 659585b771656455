import type { ListKey } from '../protocol/methods.ts';
import { plural } from '../report/wording.ts';
import { formatCount } from '../text/count.ts';
import type { Comparison, FindingChanges, ReplyState } from './comparison.ts';

export const FINDING_CHANGES: [keyof FindingChanges, label: string][] = [
  ['fixed', 'fixed'],
  ['new', 'new'],
  ['remaining', 'remaining'],
  ['untested', 'not retested'],
];

export const LIST_NOUNS: Record<ListKey, string> = {
  tools: 'tool',
  resources: 'resource',
  resourceTemplates: 'resource template',
  prompts: 'prompt',
};

export const REPLY_STATES: Record<ReplyState, string> = {
  result: 'a result',
  error: 'an error',
  lost: 'an unreadable reply',
  none: 'no reply',
};

/** For the requests of one method. */
export const MAX_COMPARED = 10_000;
export const PARTIAL_NOTE = `Only the first ${plural(MAX_COMPARED, 'request')} of each method are compared.`;

/** "1 fixed", "2 remaining". */
export function findingCounts({ findings }: Comparison): { change: keyof FindingChanges; text: string }[] {
  return FINDING_CHANGES.filter(([change]) => findings[change].length > 0).map(([change, label]) => ({
    change,
    text: `${findings[change].length} ${label}`,
  }));
}

/** "1 tool added", "handshake changed": everything but the findings. */
export function otherChanges({ session, lists, replies, latency }: Comparison): string[] {
  const listed = Object.entries(LIST_NOUNS).flatMap(([key, noun]) =>
    ['added', 'removed', 'changed'].map((kind) => {
      const count = lists.filter(({ list, change }) => list === key && change === kind).length;
      return count > 0 && `${plural(count, noun)} ${kind}`;
    }),
  );
  const changedReplies = replies.changed.reduce((sum, { count }) => sum + count, 0);
  const trends = ['slower', 'faster'].map((trend) => {
    const count = latency.filter((change) => change.trend === trend).length;
    return count > 0 && `${plural(count, 'request')} ${trend}`;
  });
  return [
    session.length > 0 && 'handshake changed',
    ...listed,
    changedReplies > 0 && `${formatCount(changedReplies)} ${changedReplies === 1 ? 'reply' : 'replies'} changed`,
    ...trends,
  ].filter((part) => part !== false);
}
