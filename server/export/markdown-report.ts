import type { Analysis } from '../core/analysis.ts';
import type { Redaction } from '../core/redaction/redact-capture.ts';
import { REMOVAL_KINDS, REMOVAL_LABELS } from '../core/redaction/options.ts';
import type { Finding } from '../core/report/finding.ts';
import { placeLabel } from '../core/report/place-label.ts';
import { duration, plural, where } from '../core/report/wording.ts';
import { joinCommand } from '../core/text/command-line.ts';
import { codeBlock, codeSpan, prose } from './markdown-text.ts';
import { stderrThatMatters } from './stderr-excerpt.ts';

const LISTED_FINDINGS = 8;
const LONGEST_FACT = 600;

type Part = string | false | undefined;

const joined = (parts: Part[], separator: string) => parts.filter(Boolean).join(separator);
const fact = (text: string | undefined) =>
  text && codeSpan(text.length > LONGEST_FACT ? `${text.slice(0, LONGEST_FACT)}…` : text);

function evidenceOf({ stream, line, offset, length, excerpt, count }: Finding): Part {
  if (stream === undefined || line === undefined || !excerpt) return undefined;
  const place = `${where({ stream, line })}, ${plural(length ?? 0, 'byte')} at offset ${offset}`;
  const repeats = count > 1 ? `, the first of ${plural(count, 'place')}` : '';
  return `Evidence (${place}${repeats}):\n\n${codeBlock([excerpt.before + excerpt.marked + excerpt.after])}`;
}

function sourceOf({ source, sourceNote }: Finding, cwd: string): Part {
  if (!source) return sourceNote && prose(sourceNote);
  const writer = source.package === undefined ? '' : ` by ${codeSpan(source.package)}`;
  const caller = source.caller ? `, reached from ${codeSpan(placeLabel(source.caller, cwd))}` : '';
  return `Written${writer} at ${codeSpan(placeLabel(source, cwd))}${caller}.`;
}

function verdictOf(verdict: Finding | null, cwd: string): Part[] {
  if (!verdict) return ['### stdioscope found no fault'];
  return [
    `### stdioscope verdict: ${codeSpan(verdict.rule)}`,
    prose(verdict.message),
    evidenceOf(verdict),
    sourceOf(verdict, cwd),
    `**Fix:** ${prose(verdict.fix)}`,
  ];
}

function otherFindings(findings: readonly Finding[]): Part {
  const items = findings
    .slice(0, LISTED_FINDINGS)
    .map(({ rule, severity, message }) => `- ${codeSpan(rule)} (${severity}): ${prose(message)}`);
  const more = findings.length - items.length;
  return items.length > 0 && joined(['**Other findings**\n', ...items, more > 0 && `- and ${more} more`], '\n');
}

function exitOf({ lifetime, nowUs }: Analysis): string {
  const { exit, spawnFailure, signalledUs, stdinClosedUs } = lifetime;
  if (spawnFailure) return `never started (${codeSpan(spawnFailure.code)})`;
  if (!exit) return `none recorded in ${duration(nowUs)}`;
  const status = exit.signal === null ? `status ${exit.code}` : `signal ${codeSpan(exit.signal)}`;
  const asked =
    signalledUs === undefined
      ? stdinClosedUs === undefined
        ? ''
        : ', once stdin was closed'
      : ', once it was sent a signal';
  return `${status} after ${duration(exit.t)}${asked}`;
}

function protocolOf({ session: { attempts, revision, isMcp } }: Analysis): Part {
  const requested = attempts.at(-1)?.requested;
  const outcome = revision === undefined ? 'none agreed' : `${fact(revision)} agreed`;
  return isMcp && joined([requested && `${fact(requested)} requested`, outcome], ', ');
}

function firstMethodOf({ timeline }: Analysis): string | undefined {
  for (let row = 0; row < timeline.length; row++) {
    const method = timeline.streamOf(row) === 'stdin' ? timeline.methodOf(row) : undefined;
    if (method !== undefined) return method;
  }
  return undefined;
}

function factsOf(analysis: Analysis): string {
  const { header, session, lifetime } = analysis;
  const [runtime] = lifetime.events('runtime');
  const named = (who: { name: string; version: string } | undefined) =>
    fact(who && `${who.name} ${who.version}`.trim());
  const facts: Record<string, Part> = {
    Command: fact(joinCommand([header.command, ...header.args])),
    Runtime: joined([named(runtime) ?? 'unknown', fact(header.platform)], ' on '),
    Host: fact(header.host?.name),
    Client: named(session.client),
    Server: named(session.server),
    Protocol: protocolOf(analysis),
    'First method': fact(firstMethodOf(analysis)) ?? 'none was sent',
    Exit: exitOf(analysis),
  };
  return joined(
    Object.entries(facts).map(([name, value]) => value && `- **${name}:** ${value}`),
    '\n',
  );
}

function removalsOf({ counts }: Redaction): string {
  const kinds = REMOVAL_KINDS.filter((kind) => counts[kind]);
  const removed = kinds.map((kind) => `${REMOVAL_LABELS[kind].toLowerCase()} (${counts[kind]})`).join(', ');
  return removed ? `_Removed from the capture: ${removed}._` : '_Nothing had to be removed from the capture._';
}

/** A short account of a redacted capture, for an issue. */
export function markdownReport(redaction: Redaction): string {
  const { exported } = redaction;
  const { analysis } = exported;
  if (!analysis) throw new Error('The export has no header.');
  const { verdict, findings } = analysis.report();
  const stderr = stderrThatMatters(exported, analysis);
  const parts = [
    ...verdictOf(verdict, analysis.header.cwd),
    otherFindings(findings.filter((finding) => finding !== verdict)),
    '**Run**',
    factsOf(analysis),
    stderr.length > 0 ? `**stderr**\n\n${codeBlock(stderr)}` : 'Nothing was written to stderr.',
    removalsOf(redaction),
  ];
  return `${joined(parts, '\n\n')}\n`;
}
