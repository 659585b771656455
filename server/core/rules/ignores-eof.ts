import { guessLanguage } from '../advice/guess-language.ts';
import { SPEC } from '../advice/spec.ts';
import { awaitedRequest } from '../protocol/silence.ts';
import type { Rule } from '../report/rule.ts';
import { duration, nameOf, sentences } from '../report/wording.ts';

/** Some clients send a signal together with the close, which gives a server no chance. */
const FAIR_CHANCE_US = 1.5e6;

export const ignoresEof: Rule = {
  id: 'ignores-eof',
  severity: 'warning',
  stage: 'Process',
  explanation: {
    symptom: 'Old copies of the server pile up, and hold ports and files.',
    cause:
      'The server keeps running after stdin closes, which is how a client asks it to stop. A timer, a socket or a thread keeps it alive.',
    fix: 'Exit when stdin ends.',
    spec: SPEC.lifecycle,
  },
  create: (facts) => ({
    conclude({ silenceCause }) {
      const { lifetime, exchanges } = facts;
      const [signal] = lifetime.events('signal');
      if (!signal || lifetime.stdinClosedUs === undefined || silenceCause || awaitedRequest(facts)) return [];
      const idleSinceUs = Math.max(lifetime.stdinClosedUs, exchanges.lastAnswered?.reply?.timeUs ?? 0);
      if (signal.t - idleSinceUs < FAIR_CHANCE_US || signal.t > (lifetime.exit?.t ?? Infinity)) return [];
      const question = exchanges.server.oldest;
      if (question) {
        return [
          {
            at: signal,
            severity: 'info',
            message: `The server had to be killed after stdin closed, while it was waiting for the reply to its own ${nameOf(question)}.`,
            fix: 'When stdin ends, give up on open requests: no reply can come.',
          },
        ];
      }
      return [
        {
          at: signal,
          message: `The server was still running ${duration(signal.t - lifetime.stdinClosedUs)} after stdin closed, and had to be killed. If a host quits abruptly, it stays behind.`,
          fix: sentences(
            'When stdin ends, stop timers, sockets and threads, and exit.',
            guessLanguage(facts)?.name === 'JavaScript' && 'Use `process.stdin.on("end", …)`, or `unref()` them.',
          ),
        },
      ];
    },
  }),
};
