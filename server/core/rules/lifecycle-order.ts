import { SPEC } from '../advice/spec.ts';
import type { Message } from '../protocol/message.ts';
import { isHandshakeMethod, isMcpMethod } from '../protocol/methods.ts';
import type { Draft, Facts, Rule } from '../report/rule.ts';
import { quote } from '../report/wording.ts';

type Breach = Omit<Draft, 'at' | 'key'> & { key: string };

const ALWAYS_ALLOWED = new Set(['ping', 'notifications/message', 'notifications/cancelled', 'notifications/progress']);

const WRONG_WAY: Breach = {
  key: 'wrong-way',
  severity: 'warning',
  message: 'The server sent `notifications/initialized`, which only a client sends.',
  fix: 'Do not send it. The server’s part of the handshake is its reply to `initialize`.',
};

function serverBreach({ kind }: Message, method: string, { session }: Facts): Breach | undefined {
  const fix =
    'Make the server wait for `notifications/initialized` (`oninitialized` in the TypeScript SDK) before it sends anything but pings and logs.';
  if (kind === 'request')
    return {
      key: 'early-request',
      message: `The server sent the request ${quote(method)} before the client said \`notifications/initialized\`.`,
      fix,
    };
  if (session.revision !== undefined) return undefined;
  return {
    key: 'early-notification',
    severity: 'warning',
    message: `The server sent ${quote(method)} before it answered \`initialize\`.`,
    fix: isMcpMethod(method)
      ? fix
      : 'MCP has no such notification. Write logs to stderr, or send `notifications/message`.',
  };
}

function clientBreach({ kind }: Message, method: string, { session, exchanges }: Facts): Breach | undefined {
  if (kind !== 'request' || isHandshakeMethod(method)) return undefined;
  const fix =
    'Make the client send `initialize`, wait for the reply, and send `notifications/initialized`, before any other request.';
  const sent = `The client sent ${quote(method)}`;
  if (!exchanges.hasSent('client', 'initialize'))
    return { key: 'before-initialize', message: `${sent} before \`initialize\`.`, fix };
  if (session.revision === undefined)
    return { key: 'unpaced', severity: 'warning', message: `${sent} before \`initialize\` was answered.`, fix };
  return { key: 'never-initialized', message: `${sent} without having sent \`notifications/initialized\`.`, fix };
}

/** Whether the server has answered nothing but the handshake, as some do until they hear that it is over. */
function wasIgnored({ key, exchange }: Draft, { exchanges, waiting }: Facts): boolean {
  const isStuck = exchange !== undefined && waiting.stateOf(exchange) === 'unanswered';
  return key === 'never-initialized' && isStuck && isHandshakeMethod(exchanges.lastAnswered?.method);
}

export const lifecycleOrder: Rule = {
  id: 'lifecycle-order',
  severity: 'error',
  stage: 'Handshake',
  explanation: {
    symptom: 'A request is refused as coming before initialisation, or one host works and another does not.',
    cause:
      'Messages are out of the revision’s order: something came before the handshake ended, or a 2026-07-28 server sent a request.',
    fix: 'Finish the handshake first. In 2026-07-28, ask for input with an `input_required` result.',
    spec: SPEC.lifecycle,
  },
  create(facts) {
    const { session, report } = facts;
    /** Breaches of the legacy order, which count only once the session turns out to be a legacy one. */
    const early = new Map<string, Draft>();
    let isInitialized = false;
    return {
      message(message) {
        const { method, frame, sender, kind, exchange } = message;
        if (method === undefined) return;
        if (session.era === 'modern' && sender === 'server' && kind === 'request') {
          const fix = 'Return an `input_required` result with `inputRequests` in its place, and send no pings.';
          report(
            frame,
            () => ({
              exchange,
              message: `The server sent the request ${quote(method)}, but in revision 2026-07-28 a server sends none.`,
              fix,
            }),
            'server-request',
          );
        } else if (session.era === 'legacy' && sender === 'client' && method === 'initialize') {
          const fix = 'Make the client send `initialize` once for each process.';
          report(
            frame,
            () => ({
              exchange,
              message: 'The client sent `initialize` again in a session that was already open.',
              fix,
            }),
            'second-initialize',
          );
        }
        if (sender === 'server' && method === 'notifications/initialized') {
          early.set('wrong-way', { ...WRONG_WAY, at: frame });
          return;
        }
        if (isInitialized || session.era === 'modern' || ALWAYS_ALLOWED.has(method)) return;
        isInitialized = sender === 'client' && method === 'notifications/initialized';
        const breach = (sender === 'server' ? serverBreach : clientBreach)(message, method, facts);
        if (breach && !early.has(breach.key)) early.set(breach.key, { ...breach, at: frame, exchange });
      },
      conclude() {
        if (session.era === 'legacy')
          return [...early.values()].map((draft) => ({ ...draft, explainsSilence: wasIgnored(draft, facts) }));
        // With no handshake at all, only the method's name says that this is MCP.
        const unopened = early.get('before-initialize');
        return unopened && !session.isMcp && isMcpMethod(unopened.exchange?.method)
          ? [{ ...unopened, severity: 'info' }]
          : [];
      },
    };
  },
};
