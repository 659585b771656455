import type { Analysis } from '../../core/analysis.ts';
import type { Capture } from '../../core/capture/capture.ts';
import { LIST_NOUNS } from '../../core/compare/summary.ts';
import { wholeLine } from '../../core/framing/line.ts';
import { LISTS } from '../../core/protocol/methods.ts';
import type { ChecklistStep, Finding } from '../../core/report/finding.ts';
import { duration, excerptOf, listed, plural } from '../../core/report/wording.ts';
import { joinCommand } from '../../core/text/command-line.ts';
import { visible } from '../../core/text/visible.ts';
import { interruption } from '../../process/interrupt.ts';
import type { FollowedCapture } from '../../store/followed-capture.ts';
import { formatFinding } from './finding-text.ts';
import { hanging, pageWidth } from '../terminal/layout.ts';
import { colors, prose } from '../terminal/colors.ts';
import { formatTraffic } from './traffic-text.ts';

const MAX_ROOTS = 10;
const READ_BACK_BYTES = 4096;
const NO_BREAK_SPACE = '\u00a0';
const CAPTURE_USES = '`stdioscope open` shows all of it. `stdioscope export` makes it safe to send.';

const STEP_MARKS: Record<ChecklistStep['state'], string> = {
  passed: colors.green('✓'),
  warned: colors.yellow('!'),
  failed: colors.red('✖'),
  pending: colors.dim('…'),
  untried: colors.dim('–'),
};

/** A finding about a whole request has only its place, so its bytes are read back. */
function withExcerpt(finding: Finding, capture: Capture): Finding {
  const { excerpt, method, stream, line, offset, length, row = 0, timeUs } = finding;
  if (excerpt || !method || !stream || !line || offset === undefined || !length) return finding;
  const text = capture.readText(stream, offset, Math.min(length, READ_BACK_BYTES));
  const place = { stream, row, line, offset, length, timeUs };
  const shape = { isFinished: true, isCut: length > READ_BACK_BYTES, declaredLength: undefined };
  return { ...finding, excerpt: excerptOf(wholeLine({ ...place, ...shape, text })) };
}

function findingBlocks(findings: Finding[], capture: Capture): string[] {
  const roots = findings.filter(({ causedBy }) => causedBy === undefined);
  const blocks = roots.slice(0, MAX_ROOTS).map((root, index) =>
    // The table of clients is long, so only the verdict has it.
    formatFinding(withExcerpt(index === 0 ? root : { ...root, clients: [] }, capture), {
      effects: findings.filter(({ causedBy }) => causedBy === root.id),
    }),
  );
  const hidden = roots.length - blocks.length;
  return hidden > 0 ? [...blocks, `And ${plural(hidden, 'more finding')}. --json lists them all.`] : blocks;
}

function serverSummary({ session: { server, revision, lists } }: Analysis): string | undefined {
  if (revision === undefined) return undefined;
  const name = server ? `${server.name} ${server.version}`.trim() : '';
  const offers = LISTS.flatMap(({ key }) =>
    lists[key] && (key === 'tools' || lists[key].length > 0) ? [plural(lists[key].length, LIST_NOUNS[key])] : [],
  );
  return [name, `MCP ${revision}`, listed(offers)].filter(Boolean).join(', ');
}

function experimentSummary({ lifetime }: Analysis): string {
  const trials = {
    wait: 'the same request',
    'content-length': '`Content-Length` headers',
    'other-era': 'the other handshake',
  };
  const outcomes = {
    answered: 'answered after',
    'answered-at-eof': 'answered only when stdin closed, after',
    silent: 'no answer in',
  };
  return lifetime
    .events('experiment')
    .map(({ trial, outcome, afterMs }) => `${trials[trial]}: ${outcomes[outcome]} ${duration(afterMs * 1000)}`)
    .join('; ');
}

function factLines({ analysis, file, isLive }: FollowedCapture): string[] {
  const { command, args } = analysis.header;
  const facts = {
    Command: command === '' ? undefined : joinCommand([command, ...args]),
    Server: serverSummary(analysis),
    Traffic: formatTraffic(analysis) + (isLive ? '; the server is still running' : ''),
    Reruns: experimentSummary(analysis),
  };
  const label = (name: string): string => colors.dim(name.padEnd(9));
  return [
    ...Object.entries(facts).flatMap(([name, text]) => (text ? [hanging(label(name), prose(text), pageWidth())] : [])),
    // Never wrapped, so that it can be copied.
    label('Capture') + visible(file),
    ...(analysis.report().verdict ? [hanging(label(''), colors.dim(CAPTURE_USES), pageWidth())] : []),
  ];
}

function conclusion({ isLive }: FollowedCapture, findings: Finding[]): string {
  const count = (wanted: Finding['severity']): number =>
    findings.filter(({ severity, causedBy }) => severity === wanted && causedBy === undefined).length;
  const [errors, warnings] = [count('error'), count('warning')];
  if (errors > 0) {
    return colors.red(`✖ ${listed([plural(errors, 'error'), ...(warnings > 0 ? [plural(warnings, 'warning')] : [])])}`);
  }
  if (warnings > 0) return colors.yellow(`! ${plural(warnings, 'warning')}, and no errors`);
  if (interruption.aborted) return colors.yellow('! Interrupted before any fault was found');
  return colors.green(`✓ No faults found${isLive ? ' so far' : ''}`);
}

/** It wraps only between steps. */
function checklistLine(checklist: ChecklistStep[]): string {
  const steps = checklist.map(({ stage, state }) => `${stage} ${STEP_MARKS[state]}`.replaceAll(' ', NO_BREAK_SPACE));
  return hanging('', steps.join('   '), pageWidth()).replaceAll(NO_BREAK_SPACE, ' ');
}

/** The whole diagnosis. `details` go between the findings and the summary. */
export function formatReport(followed: FollowedCapture, details?: string): string {
  const { findings, checklist } = followed.analysis.report();
  const summary = [colors.bold(conclusion(followed, findings)), checklistLine(checklist)];
  return [
    ...findingBlocks(findings, followed.capture),
    details && hanging('', details, pageWidth()),
    factLines(followed).join('\n'),
    summary.join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
