import { isThirdParty } from '../advice/launch-words.ts';
import { SPEC } from '../advice/spec.ts';
import { askedAt } from '../protocol/exchange.ts';
import { awaitedRequest, experiment } from '../protocol/silence.ts';
import type { Facts, Rule, Wording } from '../report/rule.ts';
import { duration, listed, sentences } from '../report/wording.ts';

/** Default limits on start-up. */
const HOST_LIMITS = [
  { host: 'Claude Code', seconds: 30 },
  { host: 'Codex', seconds: 30 },
  { host: 'Zed', seconds: 60 },
  { host: 'hosts on the TypeScript SDK', seconds: 60 },
  { host: 'Gemini CLI', seconds: 600 },
];

const hostsThatGiveUp = (afterUs: number) => HOST_LIMITS.filter(({ seconds }) => afterUs > seconds * 1e6);

function describe({ header }: Facts, afterUs: number): Wording {
  const hosts = hostsThatGiveUp(afterUs).map(({ host, seconds }) => `${host} (${seconds} s)`);
  const timeoutUs = header.timeoutMs * 1000;
  return {
    message: sentences(
      `The first reply took ${duration(afterUs)}${afterUs > timeoutUs ? `, past the time-out of ${duration(timeoutUs)}` : ''}.`,
      hosts.length > 0
        ? `${listed(hosts)} would give up.`
        : 'Claude Code and Codex allow 30 s, so they would still connect.',
    ),
    fix: sentences(
      isThirdParty(header) && 'Install the server ahead of time, so that a launch downloads nothing.',
      'Answer the handshake first, and do slow work on first use.',
      'Or raise the limit: `MCP_TIMEOUT` in Claude Code, `startup_timeout_sec` in Codex, `--timeout` here.',
    ),
  };
}

export const slowStart: Rule = {
  id: 'slow-start',
  severity: 'warning',
  stage: 'Process',
  explanation: {
    symptom: 'The host times out at start-up, and may work on the second try.',
    cause: 'The server downloads, compiles or loads something before it answers.',
    fix: 'Install and build ahead of time, do slow work after the handshake, or raise the host’s limit.',
    spec: SPEC.lifecycle,
  },
  create: (facts) => ({
    conclude(earlier) {
      if (earlier.silenceCause) return [];
      const first = facts.exchanges.firstAnswered;
      if (first?.reply) {
        const afterUs = first.reply.timeUs - first.sentUs;
        const isLate =
          afterUs > facts.header.timeoutMs * 1000 ||
          (first.reply.timeUs > (facts.lifetime.stdinClosedUs ?? Infinity) && facts.waiting.hasTimedOut(first));
        if (!isLate && hostsThatGiveUp(afterUs).length === 0) return [];
        return [
          {
            at: { t: first.reply.timeUs, row: first.reply.place.row },
            exchange: first,
            ...describe(facts, afterUs),
            isBlocking: isLate,
          },
        ];
      }
      const exchange = awaitedRequest(facts);
      const rerun = experiment(facts, 'wait');
      if (!exchange || rerun?.outcome !== 'answered') return [];
      const afterUs = rerun.afterMs * 1000;
      const { message, fix } = describe(facts, afterUs);
      const isOnlyFirst = rerun.afterMs < facts.header.timeoutMs;
      const second = isOnlyFirst ? `It took ${duration(afterUs)}, so only the first start is slow.` : message;
      const at = askedAt(exchange);
      return [
        {
          at,
          exchange,
          message: `The server did not answer in time, but did in a second run. ${second}`,
          fix,
          explainsSilence: true,
        },
      ];
    },
  }),
};
