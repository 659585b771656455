import { clientReactions } from '../advice/clients.ts';
import { withSendingCode } from '../advice/fixes.ts';
import { SPEC } from '../advice/spec.ts';
import type { Fault } from '../framing/frame.ts';
import { textOf } from '../framing/line.ts';
import { damagedMessage, leftRequestOpen, wordFaults } from '../report/fault-rule.ts';
import type { Rule } from '../report/rule.ts';
import { quote, where } from '../report/wording.ts';

const USE_A_LIBRARY = 'Build messages with a JSON library, not from strings';

function describe(fault: Fault): { problem: string; fix?: string } {
  const text = textOf(fault);
  if (fault.detail === 'ends-early') return { problem: 'its line ends before the message does' };
  if (/^-?(?:nan|inf(?:inity)?)$/i.test(text)) {
    return {
      problem: `JSON has no ${quote(text)}`,
      fix: 'Send `null` or a string in its place. In Python, `json.dumps(message, allow_nan=False)` shows where it comes from.',
    };
  }
  if (/^(?:'|True|False|None)$/.test(text)) {
    return {
      problem: `${quote(text)} is how Python prints a value`,
      fix: 'Serialise it: `print(json.dumps(message), flush=True)`.',
    };
  }
  if (text.startsWith('\\')) return { problem: `${quote(text)} is no JSON escape, as happens with a Windows path` };
  return {
    problem:
      text < ' ' ? `a string holds the raw control character ${quote(text)}` : `${quote(text, 30)} cannot stand there`,
  };
}

export const invalidJson: Rule = {
  id: 'invalid-json',
  severity: 'error',
  stage: 'Framing',
  explanation: {
    symptom: 'One request times out, and the host may log a JSON syntax error.',
    cause:
      'A message is not JSON: it holds `NaN`, an unescaped quote or backslash, a trailing comma, or a printed Python value.',
    fix: 'Serialise with a JSON library, and replace numbers that JSON lacks.',
    spec: SPEC.json,
  },
  create: (facts) =>
    wordFaults(facts, 'invalid-json', `Fix the client. ${USE_A_LIBRARY}.`, (group) => {
      const { problem, fix } = describe(group.first);
      return {
        message: `On ${where(group.first.line)}, ${damagedMessage(facts, group.first)} is not valid JSON: ${problem}.`,
        fix: fix ?? withSendingCode(facts, USE_A_LIBRARY),
        clients: clientReactions('not-json', true),
        explainsSilence: leftRequestOpen(group),
      };
    }),
};
