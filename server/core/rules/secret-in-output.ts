import { SPEC } from '../advice/spec.ts';
import type { Line, Span } from '../framing/line.ts';
import { findCertainCredentials } from '../redaction/credentials.ts';
import type { Rule, Wording } from '../report/rule.ts';
import { where } from '../report/wording.ts';

const FIX = 'Stop printing it, or print only whether it is set. If a log with it was shared, replace the credential.';

function secretsOn(line: Line): { at: Span; describe: () => Wording }[] {
  return findCertainCredentials(line.text).map(({ start, end, kind }) => ({
    at: { line, start, end },
    describe: () => ({
      message: `${where(line)} holds a credential (${kind}). Hosts keep this output in log files, which people paste into bug reports.`,
      fix: FIX,
    }),
  }));
}

export const secretInOutput: Rule = {
  id: 'secret-in-output',
  severity: 'warning',
  stage: 'Process',
  explanation: {
    symptom: 'None, until a log is shared.',
    cause: 'A log line or a stray line holds an API key, a token or a password.',
    fix: FIX,
    spec: SPEC.logging,
  },
  create: ({ output, report }) => ({
    output(line) {
      for (const { at, describe } of secretsOn(line)) report(at, describe);
    },
    conclude: () =>
      output
        .lines()
        .filter(({ isFinished }) => !isFinished)
        .flatMap(secretsOn)
        .map(({ at, describe }) => ({ at, ...describe() })),
  }),
};
