import { SPEC } from '../advice/spec.ts';
import type { Rule } from '../report/rule.ts';
import { quote } from '../report/wording.ts';

export const cwdNotFound: Rule = {
  id: 'cwd-not-found',
  severity: 'error',
  stage: 'Launch',
  explanation: {
    symptom: 'The host logs `spawn … ENOENT` for a command that exists.',
    cause: 'The working folder does not exist. The system reports that as it does a missing command.',
    fix: 'Give `cwd` the absolute path of a folder that exists.',
    spec: SPEC.stdio,
  },
  create: ({ header, lifetime }) => ({
    conclude({ silenceCause }) {
      const at = lifetime.spawnFailure;
      if (at?.reason !== 'cwd-missing') return [];
      return [
        {
          at,
          message: `The working folder ${quote(header.cwd, 200)} does not exist, so the server could not start. Hosts report this as if the command were missing.`,
          fix: 'Give `cwd` the absolute path of a folder that exists, or leave it out.',
          explainsSilence: true,
          causedBy: silenceCause,
        },
      ];
    },
  }),
};
