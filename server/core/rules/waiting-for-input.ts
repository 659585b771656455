import { clientReactions } from '../advice/clients.ts';
import { SPEC } from '../advice/spec.ts';
import { type Line, wholeLine } from '../framing/line.ts';
import { awaitedRequest, hasAnsweredExperiment, hasWaited } from '../protocol/silence.ts';
import type { Rule } from '../report/rule.ts';
import { nameOf, quote, withoutEscapes } from '../report/wording.ts';

const PATIENCE_MS = 2000;
const LAST_CHARACTERS = 200;
const QUESTION =
  /[([]y(?:es)?(?:\/no?(?:\/[^)]*)?)?[)\]]\s*[:?：？]?\s*$|(?:password|passphrase)(?: for [^:]*)?:\s*$|\b(?:do|would) you [^?]*\?\s*$|\(use arrow keys\)|press (?:any key|enter|return)|\b(?:enter|paste|type) (?:your|the|an?) [^.]*:\s*$|(?:入力|選択|押)してください|(?:続行|よろしい)[^。]*か\s*[?？]/i;
const SIGN_IN =
  /\b(?:visit|open|go to)\b.{0,80}\b(?:to (?:authori[sz]e|authenticate|sign in|log ?in)|enter the code)|\b(?:open|visit) (?:this|the following) (?:url|link)|^\s*https:\/\/\S+\/(?:oauth2?|authorize)\b|ブラウザ.{0,20}(?:認証|ログイン|開いて)|please authori[sz]e|waiting for (?:authori[sz]ation|authentication|login)/i;
const OPEN_ENDED = /[:?>：？›]\s?$/;

const plain = ({ text }: Line): string => withoutEscapes(text.slice(-LAST_CHARACTERS));

function fixFor(prompt: string): string {
  if (/Ok to proceed/.test(prompt)) return 'Let npx install without asking: `npx -y`.';
  if (/^(?:PS )?[A-Z]:\\.*>/.test(prompt))
    return 'That is the shell’s own prompt. Put `/c` (`-Command` for PowerShell) first in `args`, so that it runs the server.';
  if (SIGN_IN.test(prompt))
    return 'Run the command once in a terminal and sign in there, so that it has a saved token when the host starts it.';
  return 'Pass the answer as a flag (such as `--yes`) or a variable under `env`, or run the command once in a terminal and answer it there. stdin carries messages, so a server can never prompt.';
}

export const waitingForInput: Rule = {
  id: 'waiting-for-input',
  severity: 'error',
  stage: 'Process',
  explanation: {
    symptom: 'The handshake times out. In a terminal, the command asks a question.',
    cause: 'The server or its launcher is waiting for a person, and under a host nobody can answer.',
    fix: 'Give the answer as a flag or a variable, such as `npx -y`, or sign in once from a terminal.',
    spec: SPEC.stdio,
  },
  create: (facts) => ({
    conclude({ silenceCause }) {
      const { exchanges, lifetime, waiting, output } = facts;
      const exchange = awaitedRequest(facts);
      if (!exchange || hasAnsweredExperiment(facts)) return [];
      const lines = output
        .lines()
        .filter(
          ({ row, timeUs }) =>
            row > (exchanges.lastAnswered?.reply?.place.row ?? -1) && timeUs <= lifetime.waitedUntilUs,
        );
      const hasTimedOut = waiting.hasTimedOut(exchange);
      // A prompt may take the first request for its answer, and give up.
      const isOverdue = exchanges.lastAnswered
        ? hasTimedOut
        : lifetime.isOver || hasWaited(facts, exchange, PATIENCE_MS);

      const prompt =
        (isOverdue ? lines.findLast((line) => QUESTION.test(plain(line))) : undefined) ??
        (hasTimedOut ? lines.find((line) => SIGN_IN.test(plain(line))) : undefined) ??
        (hasTimedOut ? lines.findLast((line) => !line.isFinished && OPEN_ENDED.test(plain(line))) : undefined);
      if (!prompt) return [];
      return [
        {
          at: wholeLine(prompt),
          exchange,
          message: `The server is waiting for a person: ${quote(plain(prompt).trim(), LAST_CHARACTERS)}. Under a host nobody can answer, so ${nameOf(exchange)} gets no reply.`,
          fix: fixFor(plain(prompt)),
          clients: clientReactions('no-reply'),
          explainsSilence: true,
          causedBy: silenceCause,
        },
      ];
    },
  }),
};
