import { clientReactions } from '../advice/clients.ts';
import { withSendingCode } from '../advice/fixes.ts';
import { SPEC } from '../advice/spec.ts';
import { wholeLine } from '../framing/line.ts';
import { awaitedRequest, experiment } from '../protocol/silence.ts';
import { wordFaults } from '../report/fault-rule.ts';
import type { Draft, Facts, Rule } from '../report/rule.ts';
import { where } from '../report/wording.ts';

const MISSES_HEADER =
  /(?:missing|must (?:provide|have|contain)|no|invalid|expected|without)\b.{0,30}content-length|content-length.{0,30}(?:missing|required|not found)/i;
const COUNT_BYTES = 'Count the bytes of the body in UTF-8, not its characters.';

function serverUsesHeaders(facts: Facts): Draft | undefined {
  const { stdin, stdout } = facts.traffic.framings;
  if (stdin.header || !stdin.line || (facts.exchanges.firstAnswered && !stdout.header)) return undefined;
  const common = {
    fix: withSendingCode(facts, 'Drop the headers: read one message a line, and write each as one line'),
    clients: stdout.header ? clientReactions('not-json', true) : clientReactions('no-reply'),
    explainsSilence: true,
  };
  const contrast = 'as a language server does, but the client uses one message a line, as MCP requires.';
  if (stdout.header)
    return {
      ...common,
      at: wholeLine(stdout.header),
      message: `The server puts a \`Content-Length\` header before its messages, ${contrast}`,
    };

  const complaint = facts.output.lines().find(({ text }) => MISSES_HEADER.test(text));
  if (!complaint && experiment(facts, 'content-length')?.outcome !== 'answered') return undefined;
  const at = complaint ? wholeLine(complaint) : { t: stdin.line.line.timeUs, row: stdin.line.line.row };
  return { ...common, at, message: `The server waits for a \`Content-Length\` header, ${contrast}` };
}

function clientUsesHeaders(facts: Facts): Draft | undefined {
  const { stdin, stdout } = facts.traffic.framings;
  if (!stdin.header || stdout.header) return undefined;
  const awaited = awaitedRequest(facts);
  const wasIgnored = facts.session.isMcp && awaited !== undefined && facts.waiting.stateOf(awaited) !== 'pending';
  if (!stdout.line && !wasIgnored) return undefined;
  return {
    at: wholeLine(stdin.header),
    message:
      'The client puts a `Content-Length` header before its messages, as for a language server, but the server reads one message a line.',
    fix: 'Make the client write each message as one line, with no headers.',
    explainsSilence: true,
  };
}

export const contentLengthFraming: Rule = {
  id: 'content-length-framing',
  severity: 'error',
  stage: 'Framing',
  explanation: {
    symptom: 'The handshake times out. The host may log `Unexpected token \'C\', "Content-Le"…`.',
    cause:
      'One side frames messages with `Content-Length` headers, as in LSP, and the other with newlines. Or both use headers, and a length is wrong.',
    fix: `For MCP, write one message a line, with no headers. For LSP: ${COUNT_BYTES}`,
    spec: SPEC.stdio,
  },
  create(facts) {
    const wrongLengths = wordFaults(
      facts,
      'content-length-framing',
      `Fix the client. ${COUNT_BYTES}`,
      ({ first: { line } }) => ({
        message: `The body on ${where(line)} has ${line.length} bytes, but its \`Content-Length\` header says ${line.declaredLength}.`,
        fix: COUNT_BYTES,
      }),
    );
    return {
      conclude(earlier) {
        const mismatch = serverUsesHeaders(facts) ?? clientUsesHeaders(facts);
        return mismatch ? [mismatch] : wrongLengths.conclude(earlier);
      },
    };
  },
};
