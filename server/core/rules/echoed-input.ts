import { isContainer } from '../advice/launch-words.ts';
import { SPEC } from '../advice/spec.ts';
import { wordFaults } from '../report/fault-rule.ts';
import type { Rule } from '../report/rule.ts';
import { where } from '../report/wording.ts';

const NO_TERMINAL = 'Run it without a terminal: `docker run -i` with no `-t`, `ssh -T`, and no `script` or `winpty`.';

export const echoedInput: Rule = {
  id: 'echoed-input',
  severity: 'error',
  stage: 'Clean stdout',
  explanation: {
    symptom: 'The handshake fails with `Method not found`, which the client said to its own request.',
    cause:
      'What the client writes comes back on stdout. A terminal in between echoes it, or the server prints its input.',
    fix: NO_TERMINAL,
    spec: SPEC.stdio,
  },
  create: (facts) =>
    wordFaults(facts, 'echoed-input', NO_TERMINAL, ({ first }) => ({
      message: `${where(first.line)} is the client’s own message, echoed back. A client takes it for a request from the server.`,
      fix: isContainer(facts.header)
        ? 'Remove `-t`, which makes a terminal that echoes: use `docker run -i`.'
        : `${NO_TERMINAL} If the server prints its input, send that to stderr.`,
      isBlocking: true,
      explainsSilence: !facts.exchanges.firstAnswered,
    })),
};
