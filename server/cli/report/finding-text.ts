import stringWidth from 'string-width';
import type { ClientReaction, Excerpt, Finding, Severity } from '../../core/report/finding.ts';
import { plural, where } from '../../core/report/wording.ts';
import { formatCount } from '../../core/text/count.ts';
import { visible } from '../../core/text/visible.ts';
import { fit, hanging, pageWidth } from '../terminal/layout.ts';
import { formatSource } from './source-text.ts';
import { colors, prose } from '../terminal/colors.ts';

const WIDEST_EXCERPT = 110;
const MAX_EFFECTS = 5;

export const SEVERITY_COLOR = { error: 'red', warning: 'yellow', info: 'blue' } as const satisfies Record<
  Severity,
  string
>;

/** The worst first. */
const REACTIONS: Record<ClientReaction['reaction'], string> = {
  disconnects: 'disconnect',
  hangs: 'hang silently',
  'logs-and-hangs': 'log it and hang',
  logs: 'log it',
  ignores: 'ignore it',
  accepts: 'accept it',
};

export interface FindingStyle {
  /** The findings that follow from this one. */
  effects?: Finding[];
  width?: number;
}

/** The line, and a marker under the offending bytes. Neither may wrap, so the context gives way. */
function excerptLines(excerpt: Excerpt, { severity, line }: Finding, width: number): string[] {
  const paint = colors[SEVERITY_COLOR[severity]];
  const number = String(line ?? '').padStart(3);
  const room = Math.min(width, WIDEST_EXCERPT) - number.length - 3;
  const marked = fit(visible(excerpt.marked), Math.floor(room * (excerpt.before || excerpt.after ? 0.7 : 1)));
  const context = room - stringWidth(marked);
  const forAfter = Math.min(stringWidth(visible(excerpt.after)), Math.floor(context / 2));
  const before = fit(visible(excerpt.before), context - forAfter, 'end');
  const after = fit(visible(excerpt.after), context - stringWidth(before));
  const marker = ' '.repeat(stringWidth(before)) + paint('^'.repeat(Math.max(1, stringWidth(marked))));
  const gutter = (label: string): string => colors.dim(`${label.padStart(number.length)} | `);
  return [(gutter(number) + before + paint(marked) + after).trimEnd(), gutter('') + marker];
}

function placeLines({ stream, line, offset, length, count }: Finding): string[] {
  if (stream === undefined || line === undefined) return [];
  const bytes = offset !== undefined && length ? `, ${plural(length, 'byte')} at offset ${offset}` : '';
  const repeats = count > 1 ? ` (the first of ${formatCount(count)})` : '';
  return [colors.dim(`  --> ${where({ stream, line })}${bytes}${repeats}`)];
}

function clientLines(clients: ClientReaction[], width: number): string[] {
  const groups = Object.entries(REACTIONS)
    .map(([reaction, label]) => ({ label, members: clients.filter((client) => client.reaction === reaction) }))
    .filter(({ members }) => members.length > 0);
  const labelWidth = Math.max(...groups.map(({ label }) => label.length));
  const margin = ' '.repeat(labelWidth + 6);
  const rows = groups.flatMap(({ label, members }) => {
    const names = members.map(({ client, basis }) => visible(client) + (basis === 'ran' ? '' : '*')).join(', ');
    const quoted = members.find(({ says }) => says !== undefined);
    const says = quoted ? [hanging(margin, colors.dim(visible(`${quoted.client}: ${quoted.says}`)), width)] : [];
    return [hanging(`    ${label.padEnd(labelWidth)}  `, names, width), ...says];
  });
  const note = clients.some(({ basis }) => basis !== 'ran') ? colors.dim(' (* read or inferred, not run)') : '';
  return [`  ${colors.bold('What clients do')}${note}`, ...rows];
}

function effectLines(effects: Finding[], width: number): string[] {
  const shown = effects.slice(0, MAX_EFFECTS).map(({ message }) => prose(message));
  const more = effects.length > MAX_EFFECTS ? [`And ${plural(effects.length - MAX_EFFECTS, 'more finding')}.`] : [];
  return [hanging(`  ${colors.bold('So:')}  `, [...shown, ...more].join('\n'), width)];
}

/** One finding as a compiler would show it: what and where, the bytes, the code, the fix. */
export function formatFinding(finding: Finding, { effects = [], width = pageWidth() }: FindingStyle = {}): string {
  const { severity, rule, message, fix, excerpt, source, sourceNote, clients = [] } = finding;
  const title = colors.bold(colors[SEVERITY_COLOR[severity]](`${severity}[${visible(rule)}]`));
  const evidence = [
    hanging('', `${title}: ${prose(message)}`, width),
    ...placeLines(finding),
    ...(excerpt ? excerptLines(excerpt, finding, width) : []),
  ];
  const sections = [
    evidence,
    source
      ? formatSource(source)
          .split('\n')
          .map((line) => `  ${line}`)
      : [],
    sourceNote ? [hanging('  ', prose(sourceNote), width)] : [],
    [
      ...(effects.length > 0 ? effectLines(effects, width) : []),
      hanging(`  ${colors.bold(colors.green('Fix:'))} `, prose(fix), width),
    ],
    clients.length > 0 ? clientLines(clients, width) : [],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
