import type { Lifetime } from '../lifetime.ts';
import type { Finding } from './finding.ts';

const SEVERITY_ORDER = { error: 0, warning: 1, info: 2 };

/** Adds what follow-up runs and exports recorded about findings. */
function withEvidence(found: Finding[], lifetime: Lifetime): Finding[] {
  const byId = new Map(found.map((finding) => [finding.id, finding]));
  for (const { finding } of lifetime.events('artifact')) byId.delete(finding);
  for (const { finding } of lifetime.events('finding')) byId.set(finding.id, { ...finding });
  for (const { finding: id, source, note } of lifetime.events('source')) {
    const finding = byId.get(id);
    if (finding) byId.set(id, { ...finding, source, sourceNote: note });
  }
  return [...byId.values()];
}

/** A cause that destroyed or prevented an answer comes first; then errors before warnings; then the earliest. */
function compare(a: Finding, b: Finding): number {
  return (
    Number(a.causedBy !== undefined) - Number(b.causedBy !== undefined) ||
    Number(a.severity === 'info') - Number(b.severity === 'info') ||
    Number(b.isBlocking) - Number(a.isBlocking) ||
    SEVERITY_ORDER[a.severity] - SEVERITY_ORDER[b.severity] ||
    a.timeUs - b.timeUs ||
    (a.row ?? 0) - (b.row ?? 0) ||
    (a.offset ?? 0) - (b.offset ?? 0)
  );
}

/** Links each finding straight to its root cause, and puts the verdict first. */
export function rank(found: Finding[], lifetime: Lifetime): { verdict: Finding | null; findings: Finding[] } {
  const findings = withEvidence(found, lifetime);
  const byId = new Map(findings.map((finding) => [finding.id, finding]));
  // Rules conclude in order, so a cause has found its own root before its effects ask for it.
  for (const finding of findings) {
    const cause = finding.causedBy === undefined ? undefined : byId.get(finding.causedBy);
    const root = byId.get(cause?.causedBy ?? '') ?? cause;
    finding.causedBy = root === finding ? undefined : root?.id;
    if (root && finding.isBlocking) root.isBlocking = true;
  }
  // The experiment behind this finding showed that whatever blocks the server goes away in the shell's environment.
  const environment = byId.get('host-environment');
  for (const finding of environment ? findings : []) {
    const root = byId.get(finding.causedBy ?? '') ?? finding;
    if (root.isBlocking && finding !== environment) finding.causedBy = environment?.id;
  }
  const sorted = findings.toSorted(compare);
  const [first] = sorted;
  return {
    verdict: first && first.severity !== 'info' && first.causedBy === undefined ? first : null,
    findings: sorted,
  };
}
