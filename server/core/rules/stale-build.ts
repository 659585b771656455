import { SPEC } from '../advice/spec.ts';
import type { Rule } from '../report/rule.ts';
import { duration, quote } from '../report/wording.ts';

export const staleBuild: Rule = {
  id: 'stale-build',
  severity: 'warning',
  stage: 'Launch',
  explanation: {
    symptom: 'A change to the source has no effect.',
    cause: 'The launched file is older than the source that it is built from.',
    fix: 'Rebuild, then quit the host fully and start it again.',
    spec: SPEC.stdio,
  },
  create: ({ lifetime }) => ({
    conclude: () =>
      lifetime.events('stale-build').map((event) => ({
        at: event,
        message: `${quote(event.source, 200)} was changed ${duration(event.behindMs * 1000)} after ${quote(event.built, 200)} was built, so the server runs without that change.`,
        fix: 'Rebuild it, usually with `npm run build`, then quit the host fully and start it again.',
      })),
  }),
};
