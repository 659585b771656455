import type { Finding } from './finding.ts';

export const LOCATABLE_RULES = [
  'stray-text',
  'blank-line',
  'stray-json',
  'glued-text',
  'interleaved-message',
  'concatenated-messages',
];

/** Whether a traced rerun could name the code behind a finding that has no source yet. */
export function isLocatable({ rule, stream, source }: Finding): boolean {
  return LOCATABLE_RULES.includes(rule) && stream === 'stdout' && source === undefined;
}

/** Output that only follows from another fault, such as the last words of a crash, is traced on request alone. */
export function isLocatedUnasked(finding: Finding): boolean {
  return isLocatable(finding) && finding.causedBy === undefined;
}
