import { SPEC } from '../advice/spec.ts';
import { type Message, resultOf, type Side } from '../protocol/message.ts';
import { LISTS } from '../protocol/methods.ts';
import type { Rule, Wording } from '../report/rule.ts';
import { quote } from '../report/wording.ts';
import { asArray } from '../text/json.ts';

interface Use {
  owner: Side;
  capability: string;
}

/** What the server may send only once a side has declared it. */
const SENT = new Map<string | undefined, Use>([
  ['notifications/message', { owner: 'server', capability: 'logging' }],
  ['notifications/tools/list_changed', { owner: 'server', capability: 'tools' }],
  ['notifications/prompts/list_changed', { owner: 'server', capability: 'prompts' }],
  ['notifications/resources/list_changed', { owner: 'server', capability: 'resources' }],
  ['notifications/resources/updated', { owner: 'server', capability: 'resources' }],
  ['sampling/createMessage', { owner: 'client', capability: 'sampling' }],
  ['elicitation/create', { owner: 'client', capability: 'elicitation' }],
  ['roots/list', { owner: 'client', capability: 'roots' }],
]);

/** Hosts ask for undeclared lists all the time, so only a server that has something to offer is at fault. */
function useIn(message: Message): Use | undefined {
  if (message.kind !== 'result') return SENT.get(message.method);
  const asked = message.exchange?.method;
  if (asked === 'tools/call') return { owner: 'server', capability: 'tools' };
  const list = LISTS.find(({ method }) => method === asked);
  return list && asArray(resultOf(message)?.[list.key]).length > 0
    ? { owner: 'server', capability: list.capability }
    : undefined;
}

function describe({ owner, capability }: Use, { method, exchange }: Message): Wording {
  const act = method === undefined ? `answers ${quote(exchange?.method ?? '')}` : `sends ${quote(method)}`;
  if (owner === 'client') {
    return {
      message: `The server ${act}, but the client did not declare the \`${capability}\` capability.`,
      fix: `Check the client’s capabilities for \`${capability}\` first, and do without when it is absent.`,
    };
  }
  return {
    message: `The server ${act}, but did not declare the \`${capability}\` capability. Hosts ignore what is not declared.`,
    fix: `Add \`"${capability}": {}\` to the server’s \`capabilities\`.`,
  };
}

export const undeclaredCapability: Rule = {
  id: 'undeclared-capability',
  severity: 'error',
  stage: 'Handshake',
  explanation: {
    symptom: 'The server connects, but its tools or logs never show, or its requests are refused.',
    cause: 'A feature is used that the handshake did not declare.',
    fix: 'Declare it in `capabilities`. Before asking the client for something, check that it declared it.',
    spec: SPEC.lifecycle,
  },
  create({ session, report }) {
    /** Uses from before the handshake's reply, which alone can say whether they are declared. */
    const early = new Map<string, { use: Use; message: Message }>();
    const check = (use: Use, message: Message): void => {
      const declared = use.owner === 'server' ? session.serverCapabilities : session.clientCapabilities;
      if (declared && declared[use.capability] === undefined)
        report(message.frame, () => ({ ...describe(use, message), exchange: message.exchange }), use.capability);
    };
    const checkEarlyUses = (): void => {
      for (const { use, message } of early.values()) check(use, message);
      early.clear();
    };
    return {
      message(message) {
        if (message.sender !== 'server') return;
        const use = useIn(message);
        if (session.revision === undefined) {
          // A request this early is `lifecycle-order`'s.
          if (use?.owner === 'server' && !early.has(use.capability)) early.set(use.capability, { use, message });
          return;
        }
        if (early.size > 0) checkEarlyUses();
        if (use) check(use, message);
      },
    };
  },
};
