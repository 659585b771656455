import type { Comparison, Difference, FindingChanges } from '../../core/compare/comparison.ts';
import {
  FINDING_CHANGES,
  findingCounts,
  LIST_NOUNS,
  otherChanges,
  PARTIAL_NOTE,
  REPLY_STATES,
} from '../../core/compare/summary.ts';
import type { Finding } from '../../core/report/finding.ts';
import { duration } from '../../core/report/wording.ts';
import { formatCount } from '../../core/text/count.ts';
import { visible } from '../../core/text/visible.ts';
import { hanging, pageWidth } from '../terminal/layout.ts';
import { colors, prose } from '../terminal/colors.ts';

const MAX_ENTRIES = 20;
const MAX_DIFFERENCES = 5;
const LABEL_COLUMNS = 14;

const COLOR = { fixed: 'green', new: 'red', remaining: 'yellow', untested: 'dim' } as const;

function firstOf(lines: string[], limit: number): string[] {
  const more = lines.length - limit;
  return more > 0 ? [...lines.slice(0, limit), colors.dim(`and ${formatCount(more)} more (see --json)`)] : lines;
}

function section(label: string, entries: string[], paint: (text: string) => string = String): string[] {
  const text = firstOf(entries, MAX_ENTRIES).join('\n');
  return entries.length === 0 ? [] : [hanging(`  ${paint(label.padEnd(LABEL_COLUMNS))}`, text, pageWidth())];
}

function differenceText({ path, before, after }: Difference): string {
  const name = path === '' ? '' : `${path}: `;
  if (before === undefined) return `${name}${colors.green(`added ${after}`)}`;
  return after === undefined ? `${name}${colors.red(`removed ${before}`)}` : `${name}${before} → ${after}`;
}

function withDifferences(title: string, differences: Difference[]): string {
  return [title, ...firstOf(differences.map(differenceText), MAX_DIFFERENCES)].join('\n  ');
}

function findingEntries(findings: FindingChanges, change: keyof FindingChanges): string[] {
  const entry = ({ rule }: Finding, text: string) => `${colors.bold(visible(rule))}: ${prose(text)}`;
  return change === 'untested'
    ? findings.untested.map(({ finding, reason }) => entry(finding, reason))
    : findings[change].map((finding) => entry(finding, finding.message));
}

/** What changed since an earlier capture, which `earlier` names. */
export function formatComparison(comparison: Comparison, earlier: string): string {
  const { findings, session, lists, replies, latency } = comparison;
  const counts = findingCounts(comparison).map(({ change, text }) => colors[COLOR[change]](text));
  const summary = [...counts, ...otherChanges(comparison)].join(', ') || 'nothing changed';
  const listEntries = lists.map(({ list, name, change, differences }) =>
    withDifferences(`${LIST_NOUNS[list]} ${colors.bold(name)} ${change}`, differences),
  );
  const replyEntries = replies.changed.map(({ name, count, before, after, differences }) => {
    const states = before === after ? '' : `: ${REPLY_STATES[before]} → ${REPLY_STATES[after]}`;
    return withDifferences(`${colors.bold(name)}${count > 1 ? ` (${count} times)` : ''}${states}`, differences);
  });
  const latencyEntries = latency
    .toSorted((a, b) => Number(b.trend !== undefined) - Number(a.trend !== undefined))
    .map(({ name, beforeUs, afterUs, trend }) => {
      const text = `${name}: ${duration(beforeUs)} → ${duration(afterUs)}`;
      return trend ? `${text}, ${trend}` : colors.dim(text);
    });
  return [
    `${colors.bold(`Compared with ${visible(earlier)}:`)} ${summary}`,
    ...FINDING_CHANGES.flatMap(([change, label]) =>
      section(label, findingEntries(findings, change), colors[COLOR[change]]),
    ),
    ...section('handshake', session.map(differenceText)),
    ...section('lists', listEntries),
    ...section('replies', [...replyEntries, ...(replies.isPartial ? [colors.dim(PARTIAL_NOTE)] : [])]),
    ...section('latency', latencyEntries),
  ].join('\n');
}
