import { SPEC } from '../advice/spec.ts';
import type { Rule } from '../report/rule.ts';
import { quote } from '../report/wording.ts';

export const recordingGap: Rule = {
  id: 'recording-gap',
  severity: 'warning',
  stage: 'Process',
  explanation: {
    symptom: 'The capture lacks some of the traffic.',
    cause:
      'The disk was full, the capture reached its size limit, the recorder was killed, or the file was damaged later. The server is not at fault.',
    fix: 'Free some space and record again. What was recorded is still checked.',
    spec: SPEC.stdio,
  },
  create: ({ lifetime }) => ({
    conclude() {
      const gaps = lifetime.events('gap');
      const at = gaps.find(({ isTorn }) => !isTorn) ?? gaps[0];
      if (!at) return [];
      return [
        {
          at,
          count: gaps.length,
          severity: at.isTorn ? 'info' : 'warning',
          message: `The capture is incomplete: ${quote(at.reason, 200)}. Replies that are missing after that point are not counted as faults.`,
          fix: 'Record again to see everything. If the disk is full, `stdioscope prune` deletes old captures.',
        },
      ];
    },
  }),
};
