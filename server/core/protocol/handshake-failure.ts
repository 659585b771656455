import type { Facts } from '../report/rule.ts';
import { asArray, asObject, asString } from '../text/json.ts';
import { errorOf, resultOf } from './message.ts';
import { ERROR_CODE, LEGACY_REVISIONS, MODERN_REVISION } from './methods.ts';
import type { Attempt } from './session.ts';
import { experiment } from './silence.ts';

const INTERNAL_ERROR = -32_603;
const ABOUT_VERSION =
  /protocol.?version|unsupported.{0,20}version|version.{0,30}(?:not supported|unsupported|mismatch)/i;

/** Why no session was opened. `offered` is what the server said that it speaks. */
export interface HandshakeFailure {
  kind: 'era' | 'version' | 'rejected';
  attempt: Attempt;
  offered: string[];
}

const strings = (value: unknown): string[] => asArray(value).filter((item) => typeof item === 'string');

function judgeReply(attempt: Attempt, triedBothEras: boolean, otherEraAnswers: boolean): HandshakeFailure | undefined {
  const { reply, era } = attempt;
  if (!reply?.frame.isExact) return undefined;
  const error = errorOf(reply);
  const result = resultOf(reply);
  const offered = strings(
    asObject(error?.['data'])?.['supported'] ?? result?.['supportedVersions'] ?? [result?.['protocolVersion']],
  );
  const failure = (kind: HandshakeFailure['kind']): HandshakeFailure => ({ kind, attempt, offered });

  if (reply.kind === 'result') {
    if (era === 'legacy') return reply.problem ? undefined : failure('version');
    return failure(
      offered.every((version) => LEGACY_REVISIONS.includes(version)) && !triedBothEras ? 'era' : 'version',
    );
  }
  const offersOtherEra =
    era === 'legacy'
      ? offered.includes(MODERN_REVISION)
      : offered.some((version) => LEGACY_REVISIONS.includes(version));
  if (!triedBothEras && (offersOtherEra || otherEraAnswers)) return failure('era');
  if (error?.['code'] === ERROR_CODE.unsupportedVersion) return failure('version');
  // A legacy server refuses what it does not know in many ways, and only an internal error says something else.
  if (era === 'modern' && !triedBothEras && error?.['code'] !== INTERNAL_ERROR) return failure('era');
  return failure(offered.length > 0 || ABOUT_VERSION.test(asString(error?.['message']) ?? '') ? 'version' : 'rejected');
}

/** Undefined while the session is open, or the client may still try another way. */
export function handshakeFailure(facts: Facts): HandshakeFailure | undefined {
  const { session, lifetime, header } = facts;
  const last = session.attempts.at(-1);
  if (!last || session.revision !== undefined) return undefined;
  const otherEraAnswers = experiment(facts, 'other-era')?.outcome === 'answered';
  const triedBothEras = session.attempts.some(({ era }) => era !== last.era);
  if (last.reply && !lifetime.hasSettled(last.reply.frame.line.timeUs)) return undefined;

  const legacy = session.attempts.findLast(({ era }) => era === 'legacy');
  const failures = [legacy ?? last, last].map((attempt) => judgeReply(attempt, triedBothEras, otherEraAnswers));
  const failure = failures.find((found) => found?.kind === 'version') ?? failures[0];
  if (failure || last.reply || triedBothEras || !otherEraAnswers) return failure;
  const wouldFallBack = last.era === 'modern' && header.handshake !== 'modern';
  return wouldFallBack ? undefined : { kind: 'era', attempt: last, offered: [] };
}
