import { fixForError } from '../advice/crash-causes.ts';
import { SPEC } from '../advice/spec.ts';
import { handshakeFailure } from '../protocol/handshake-failure.ts';
import { errorOf } from '../protocol/message.ts';
import { ERROR_CODE } from '../protocol/methods.ts';
import type { Session } from '../protocol/session.ts';
import { fieldLocator } from '../report/field-locator.ts';
import type { Rule } from '../report/rule.ts';
import { nameOf, quote } from '../report/wording.ts';
import { asString } from '../text/json.ts';

function fixFor(code: unknown, { client, clientCapabilities, attempts }: Session): string {
  if (attempts.at(-1)?.era === 'legacy' && !(client && clientCapabilities))
    return 'The client’s request is incomplete. Make it send `protocolVersion`, `capabilities` and `clientInfo`.';
  if (code === ERROR_CODE.methodNotFound)
    return 'Handle `initialize`, and answer with `protocolVersion`, `capabilities` and `serverInfo`. Check too that this program is an MCP server.';
  if (code === ERROR_CODE.invalidParams)
    return 'Make the server accept fields and capabilities that it does not know: newer clients send more. Upgrading its SDK usually does it.';
  return 'Fix what that error names; stderr may say more. Let the handshake succeed, and report a missing credential or service from the tool that needs it.';
}

export const handshakeRejected: Rule = {
  id: 'handshake-rejected',
  severity: 'error',
  stage: 'Handshake',
  explanation: {
    symptom: 'The host shows an MCP error as soon as it connects.',
    cause: 'The server answered the handshake with an error.',
    fix: 'Fix what the error names. Keep checks of credentials and services out of the handshake.',
    spec: SPEC.lifecycle,
  },
  create: (facts) => ({
    conclude() {
      const failure = handshakeFailure(facts);
      if (failure?.kind !== 'rejected' || !failure.attempt.reply) return [];
      const { exchange, reply } = failure.attempt;
      const { code, message } = errorOf(reply) ?? {};
      return [
        {
          at: fieldLocator()(reply.frame, ['error']),
          exchange,
          message: `The server refused ${nameOf(exchange)} with the error ${typeof code === 'number' ? `${code} ` : ''}${quote(asString(message) ?? '', 240)}, so no session starts.`,
          fix: fixForError(asString(message) ?? '', facts) ?? fixFor(code, facts.session),
          explainsSilence: true,
        },
      ];
    },
  }),
};
