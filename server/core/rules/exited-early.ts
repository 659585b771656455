import { clientReactions } from '../advice/clients.ts';
import { type CrashCause, findCrashCause } from '../advice/crash-causes.ts';
import { guessLanguage } from '../advice/guess-language.ts';
import { hasContainerFlag, isContainer } from '../advice/launch-words.ts';
import { SPEC } from '../advice/spec.ts';
import { isHandshakeMethod } from '../protocol/methods.ts';
import { awaitedRequest } from '../protocol/silence.ts';
import type { Facts, Rule } from '../report/rule.ts';
import { nameOf, quote, sentences } from '../report/wording.ts';

function fixFor(facts: Facts, cause: CrashCause | undefined): string {
  const { header, exchanges } = facts;
  if (isContainer(header) && hasContainerFlag(header, 'd'))
    return 'Remove `-d`, which detaches the container, and use `docker run -i`.';
  if (isContainer(header) && !hasContainerFlag(header, 'i'))
    return 'Add `-i`, as in `docker run -i --rm IMAGE`. Without it the container’s stdin is empty, so the server stops at once.';
  if (cause?.fix) return cause.fix;
  if (exchanges.firstAnswered)
    return 'Keep reading messages in a loop until stdin closes, and remove any call that exits after a reply.';
  const language = guessLanguage(facts)?.name;
  if (language === 'Python')
    return 'Check that the script ends by calling `mcp.run()`, or awaits its server, under `if __name__ == "__main__":`.';
  return sentences(
    'Keep the program running until stdin closes: start the stdio transport, and wait for it before `main` returns.',
    language === 'JavaScript' &&
      'A check of `import.meta.url` against `process.argv[1]` fails through a symlink, such as the one that `npx` makes.',
    'In Docker, pass `-i`.',
  );
}

export const exitedEarly: Rule = {
  id: 'exited-early',
  severity: 'error',
  stage: 'Process',
  explanation: {
    symptom: 'The host says `Connection closed` at once, with no error in its log.',
    cause:
      'The process ended normally while the client was still talking to it: `docker run` without `-i`, a main-module check that fails through a symlink, or a `main` that returns.',
    fix: 'Start the transport, and keep running until stdin closes.',
    spec: SPEC.lifecycle,
  },
  create: (facts) => ({
    conclude({ silenceCause }) {
      const { header, lifetime, exchanges, session, waiting } = facts;
      const { exit } = lifetime;
      if (exit?.code !== 0 || lifetime.wasAskedToStop || lifetime.gapUs !== undefined || silenceCause) return [];
      const exchange = awaitedRequest(facts);
      if (exchange && waiting.hasTimedOut(exchange)) return [];
      // It may have left before the client could write its next request, if the client is one that goes on.
      const wasStarting = session.isMcp
        ? (header.handshake !== undefined || header.origin === 'tap') &&
          isHandshakeMethod(exchanges.latest?.method) &&
          !exchanges.hasSent('client', 'notifications/initialized')
        : facts.traffic.sizeOf('stdin') === 0 && !facts.traffic.framings.stdout.line;
      if (!exchange && !wasStarting) return [];
      const cause = findCrashCause(facts);
      return [
        {
          at: exit,
          exchange,
          message: sentences(
            `The server exited with status 0 while stdin was still open${exchange ? `, before it answered ${nameOf(exchange)}` : ''}.`,
            cause && `Its last output was: ${quote(cause.text.trim(), 240)}.`,
          ),
          fix: fixFor(facts, cause),
          clients: clientReactions('closed', true),
          explainsSilence: true,
        },
      ];
    },
  }),
};
