import { clientReactions } from '../advice/clients.ts';
import { type CrashCause, findCrashCause } from '../advice/crash-causes.ts';
import { SPEC } from '../advice/spec.ts';
import { ownFrameOf } from '../advice/stack-trace.ts';
import { wholeLine } from '../framing/line.ts';
import type { Timed } from '../lifetime.ts';
import { awaitedRequest } from '../protocol/silence.ts';
import { findingId } from '../report/fault-log.ts';
import type { Rule } from '../report/rule.ts';
import { nameOf, quote, sentences } from '../report/wording.ts';

const QUOTED_CHARACTERS = 240;
const STOP_SIGNALS = new Set<string | null>(['SIGTERM', 'SIGINT', 'SIGKILL']);
const BROKEN_PIPE = /EPIPE|Broken ?pipe|ClosedResourceError/i;

/** On Windows, a status that is its own explanation. */
const WINDOWS_STATUSES = new Map<number | null, string>([
  [
    9009,
    'That status means that a program was not found. Give its absolute path: `python` may be only a shortcut to the Microsoft Store.',
  ],
  [0xc0_00_00_05, 'That status is an access violation in native code. Reinstall native dependencies for this runtime.'],
  [
    0xc0_00_04_09,
    'That status is an abort in native code, such as a failed check or a panic. Run the command in a terminal to see why.',
  ],
  [0xc0_00_00_fd, 'That status is a stack overflow. Look for a recursion that never ends.'],
  [
    0xc0_00_01_35,
    'That status means that a DLL is missing. Install it, often with the Visual C++ Redistributable, or put its folder on `PATH`.',
  ],
]);
/** Ctrl-C, or a console that was closed. */
const WINDOWS_INTERRUPT = 0xc0_00_01_3a;

function fixFor({ code, signal }: Timed<'exit'>, cause: CrashCause | undefined): string {
  if (cause?.fix) return cause.fix;
  const meaning = WINDOWS_STATUSES.get(code);
  if (meaning) return meaning;
  if (signal === 'SIGKILL' || code === 137)
    return 'Something outside killed it, most often the system or a container when memory ran out. Check its memory use and limits.';
  if (cause?.isFailure)
    return 'Fix the error on that line. The rest of the output, with any stack trace, shows where it was raised.';
  if (signal)
    return 'Native code failed, or another program stopped it. Reinstall native dependencies for this runtime, and run the command in a terminal.';
  if (cause)
    return 'Act on that line if it gives the reason. If not, make the server write its errors to stderr before it exits.';
  return 'Run the same command in a terminal, and make the server write its errors to stderr before it exits.';
}

export const crashed: Rule = {
  id: 'crashed',
  severity: 'error',
  stage: 'Process',
  explanation: {
    symptom: 'The host says `Connection closed` or `Server disconnected`.',
    cause:
      'The process ended with an error status, or by a signal that nobody asked for. Usual reasons are a missing credential or module, an old runtime and the wrong folder.',
    fix: 'Read the quoted line. Put variables under `env`, and use absolute paths for the runtime and the script.',
    spec: SPEC.lifecycle,
  },
  create: (facts) => ({
    conclude(earlier) {
      const { lifetime, waiting } = facts;
      const { exit } = lifetime;
      if (!exit || exit.code === 0 || (exit.code === null && !exit.signal)) return [];
      if (lifetime.signalledUs !== undefined || exit.code === WINDOWS_INTERRUPT) return [];
      // A language server that is told to `exit` without a `shutdown` must use status 1.
      if (!facts.session.isMcp && facts.exchanges.hasSent('client', 'exit')) return [];
      const exchange = awaitedRequest(facts);
      if (exchange?.method === 'server/discover' && earlier.has('probe-mishandled')) return [];
      // The hang came first, and someone put an end to it.
      if (exchange && waiting.hasTimedOut(exchange) && STOP_SIGNALS.has(exit.signal)) return [];

      const cause = findCrashCause(facts);
      const lostItsReader = exit.signal === 'SIGPIPE' || BROKEN_PIPE.test(cause?.text ?? '');
      const hadGivenUp =
        !exchange ||
        lostItsReader ||
        earlier.silenceCause !== undefined ||
        (waiting.hasTimedOut(exchange) && !cause?.fix);
      const isAtShutdown = lifetime.stdinClosedUs !== undefined && hadGivenUp;
      if (isAtShutdown && exchange) return [];
      const how = exit.signal ? `was killed by ${quote(exit.signal)}` : `exited with status ${exit.code}`;
      const when = isAtShutdown ? ' after stdin closed' : exchange ? ` before it answered ${nameOf(exchange)}` : '';
      const said =
        cause &&
        `${cause.isFailure ? 'It said' : 'Its last output was'}: ${quote(cause.text.trim(), QUOTED_CHARACTERS)}.`;
      const frame = cause?.isFailure ? ownFrameOf(cause.line, facts.output.lines()) : undefined;
      const unreadable = cause?.fix === undefined ? exchange?.requestFate.damage : undefined;
      const draft = {
        at: cause ? wholeLine(cause.line) : exit,
        message: sentences(
          `The server ${how}${when}.`,
          said ?? 'It wrote nothing that explains why.',
          frame && `That was raised at ${quote(frame, QUOTED_CHARACTERS)}.`,
        ),
      };
      // It was asked to leave and it left, so only the manner is wrong.
      if (isAtShutdown)
        return [
          {
            ...draft,
            severity: 'info',
            fix: 'Exit with status 0 when stdin closes, which is how a client asks a server to stop.',
          },
        ];
      return [
        {
          ...draft,
          exchange,
          fix: fixFor(exit, cause),
          clients: clientReactions('closed', true),
          explainsSilence: true,
          causedBy: earlier.silenceCause ?? (unreadable && findingId(unreadable, 'stdin')),
        },
      ];
    },
  }),
};
