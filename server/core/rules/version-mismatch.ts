import { SPEC } from '../advice/spec.ts';
import { handshakeFailure, type HandshakeFailure } from '../protocol/handshake-failure.ts';
import { LATEST_LEGACY_REVISION, MODERN_REVISION } from '../protocol/methods.ts';
import { fixForSlip } from '../protocol/violation.ts';
import { fieldLocator } from '../report/field-locator.ts';
import type { Facts, Rule, Wording } from '../report/rule.ts';
import { listed, quote } from '../report/wording.ts';
import { describeType, isObject } from '../text/json.ts';

const MAX_LISTED = 5;

/** The server offered a real revision, and the client hung up on hearing it. */
function refusedOffer({ session, exchanges, lifetime }: Facts): HandshakeFailure | undefined {
  const attempt = session.attempts.at(-1);
  if (
    session.era !== 'legacy' ||
    session.revision === undefined ||
    !attempt?.reply ||
    attempt.requested === session.revision
  )
    return undefined;
  const hungUpUs = lifetime.stdinClosedUs ?? lifetime.signalledUs ?? -1;
  const wentOn = exchanges.latest !== attempt.exchange || exchanges.hasSent('client', 'notifications/initialized');
  const couldRead = attempt.reply.frame.fate.damage === undefined && hungUpUs > attempt.reply.frame.line.timeUs;
  return couldRead && !wentOn ? { kind: 'version', attempt, offered: [session.revision] } : undefined;
}

function describe({ attempt, offered }: HandshakeFailure, wasRefusedByClient: boolean): Wording {
  const asked = `The client asked for protocol version ${quote(attempt.requested ?? '')}`;
  const versions = listed(offered.slice(0, MAX_LISTED).map((version) => quote(version)));
  if (wasRefusedByClient) {
    return {
      message: `${asked}, the server offered ${versions}, and the client hung up.`,
      fix: 'Upgrade the older side, or make the server answer with the version that was asked for.',
    };
  }
  if (attempt.era === 'legacy' && attempt.reply?.kind === 'result') {
    const { body } = attempt.reply;
    const misshapen = !isObject(body['result']) || 'result' in body['result'];
    if (misshapen) {
      return {
        message: `${asked}, and the server’s \`result\` is ${isObject(body['result']) ? 'wrapped in another' : describeType(body['result'])}, so it gives no \`protocolVersion\`. Clients disconnect.`,
        fix: 'Make `result` an object that itself holds `protocolVersion`, `capabilities` and `serverInfo`.',
      };
    }
    const why = offered[0] === MODERN_REVISION ? 'which has no `initialize`' : 'which is no revision of MCP';
    return {
      message: `${asked}, and the server answered with ${versions ? `${versions}, ${why}` : 'no `protocolVersion` string'}. Clients disconnect.`,
      fix:
        fixForSlip(body, { path: ['result', 'protocolVersion'], expected: 'a string' }) ??
        `Set \`protocolVersion\` to the version that was asked for, or to another that the server supports, such as \`${LATEST_LEGACY_REVISION}\`. The server’s own version goes in \`serverInfo\`.`,
    };
  }
  return {
    message: `${asked}, and the server refused it${versions ? `: it supports ${versions}` : ''}.`,
    fix:
      attempt.era === 'legacy'
        ? 'Upgrade the server’s SDK. When it lacks the version asked for, it should answer `initialize` with one that it has, not with an error.'
        : 'Upgrade the older side, so that both share a revision.',
  };
}

export const versionMismatch: Rule = {
  id: 'version-mismatch',
  severity: 'error',
  stage: 'Handshake',
  explanation: {
    symptom: 'The host says that the server’s protocol version is not supported.',
    cause: 'The two sides share no revision, or `protocolVersion` holds something that is not one.',
    fix: 'Answer with the version that was asked for, or with another real revision. Upgrade the older side.',
    spec: SPEC.lifecycle,
  },
  create: (facts) => ({
    conclude() {
      const refused = refusedOffer(facts);
      const failure = refused ?? handshakeFailure(facts);
      if (failure?.kind !== 'version' || !failure.attempt.reply) return [];
      const { exchange, reply } = failure.attempt;
      const at = fieldLocator()(reply.frame, ['result', 'protocolVersion']);
      return [{ at, exchange, ...describe(failure, refused !== undefined), explainsSilence: true }];
    },
  }),
};
