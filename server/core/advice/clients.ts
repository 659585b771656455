import type { ClientReaction } from '../report/finding.ts';

type Reaction = ClientReaction['reaction'];

/** Those that were run were run on Linux. The others were read from their source. */
const CLIENTS = [
  { id: 'ts1', client: 'TypeScript SDK 1', version: '1.32.3', basis: 'ran' },
  { id: 'ts2', client: 'TypeScript SDK 2', version: '2.6.0', basis: 'ran' },
  { id: 'ai', client: 'Vercel AI SDK', version: '2.0.108', basis: 'ran' },
  { id: 'py1', client: 'Python SDK 1', version: '1.28.1', basis: 'ran' },
  { id: 'py2', client: 'Python SDK 2', version: '2.3.0', basis: 'ran' },
  { id: 'codex', client: 'Codex CLI', version: '0.177.4', basis: 'ran' },
  { id: 'rust', client: 'Rust SDK', version: '3.1.4', basis: 'read' },
  { id: 'go', client: 'Go SDK', version: '1.7.0', basis: 'read' },
  { id: 'csharp', client: 'C# SDK', version: '2.2.0', basis: 'read' },
  { id: 'java', client: 'Java SDK', version: '2.0.1', basis: 'read' },
  { id: 'kotlin', client: 'Kotlin SDK', version: '0.14.0', basis: 'read' },
] as const;

type ClientId = (typeof CLIENTS)[number]['id'];

interface Behaviour extends Partial<Record<Reaction, ClientId[]>> {
  /** What every client that is not listed does. */
  others: Reaction;
  /** The clients whose reaction rests on a dependency's usual behaviour. */
  inferred?: ClientId[];
  /** The clients that the situation cannot arise with. */
  exempt?: ClientId[];
  says?: Partial<Record<ClientId, string>>;
}

const TIMED_OUT: Behaviour['says'] = {
  ts1: 'MCP error -32001: Request timed out',
  ts2: 'Request timed out',
  codex: 'MCP startup failed: timed out …',
};
const PYTHON_PARSE = 'Failed to parse JSONRPC message from server';
const notJson = (ts1: string): Behaviour['says'] => ({
  ts1,
  ai: 'AI_JSONParseError: JSON parsing failed',
  py1: PYTHON_PARSE,
  py2: PYTHON_PARSE,
});
const NOT_JSON = notJson('Unexpected token … is not valid JSON');
const AFTER_JSON = notJson('Unexpected non-whitespace character after JSON');
const WRONG_SHAPE = {
  ts1: 'invalid_union',
  ts2: 'invalid_union',
  ai: 'invalid_union',
  py1: PYTHON_PARSE,
  py2: PYTHON_PARSE,
};
const UNKNOWN_KEY = { ts1: 'Unrecognized key', ts2: 'Unrecognized key', ai: 'Unrecognized key' };
const UNDECODABLE = "UnicodeDecodeError: 'utf-8' codec can't decode byte …";
const UNKNOWN_ID = 'Received a response for an unknown message ID';
const TOO_LONG = 'ReadBuffer exceeded maximum size of 10485760 bytes';

const UNREADABLE: Behaviour = {
  others: 'logs-and-hangs',
  hangs: ['ts2', 'codex', 'rust'],
  disconnects: ['go', 'java'],
  says: NOT_JSON,
};
const MISSHAPEN: Behaviour = {
  others: 'logs-and-hangs',
  hangs: ['codex', 'rust'],
  disconnects: ['go', 'java'],
  says: WRONG_SHAPE,
};

const BEHAVIOURS = {
  'text-line': { others: 'logs', ignores: ['ts2', 'codex', 'rust'], disconnects: ['go', 'java'], says: NOT_JSON },
  'blank-line': {
    others: 'ignores',
    logs: ['ts1', 'ai', 'py1', 'py2'],
    disconnects: ['java'],
    inferred: ['java'],
    says: notJson('Unexpected end of JSON input'),
  },
  'other-json': { others: 'logs', ignores: ['codex', 'rust'], disconnects: ['go', 'java'], says: WRONG_SHAPE },
  'text-before': { ...UNREADABLE, logs: ['kotlin'] },
  'text-after': { ...UNREADABLE, inferred: ['java'], says: AFTER_JSON },
  'not-json': { ...UNREADABLE, says: notJson('SyntaxError: … JSON …') },
  'pretty-printed': {
    ...UNREADABLE,
    disconnects: ['java'],
    accepts: ['go'],
    says: notJson("Expected property name or '}' in JSON"),
  },
  bom: { ...UNREADABLE, hangs: ['ts2'], accepts: ['codex', 'rust'], logs: ['kotlin'], inferred: ['java'] },
  'bad-bytes-in-string': {
    others: 'accepts',
    hangs: ['codex', 'rust'],
    disconnects: ['py1', 'py2'],
    inferred: ['go', 'csharp', 'java', 'kotlin'],
    says: { py1: UNDECODABLE, py2: UNDECODABLE },
  },
  'bad-bytes-in-text': {
    others: 'logs',
    ignores: ['ts2', 'codex', 'rust'],
    disconnects: ['py1', 'py2', 'go', 'java'],
    says: { ...NOT_JSON, py1: UNDECODABLE, py2: UNDECODABLE },
  },
  'no-newline': { others: 'hangs', accepts: ['go'] },
  'no-reply': { others: 'hangs' },
  closed: {
    others: 'disconnects',
    says: {
      ts1: 'MCP error -32000: Connection closed',
      ts2: 'Connection closed',
      ai: 'Connection closed',
      codex: 'Transport closed',
    },
  },
  'id-as-string': { others: 'accepts', hangs: ['go', 'csharp'], exempt: ['java', 'kotlin'] },
  'null-id-result': MISSHAPEN,
  'null-id-error': { ...MISSHAPEN, hangs: ['py2', 'codex', 'rust', 'csharp'] },
  'unknown-id': {
    others: 'logs',
    ignores: ['py2', 'codex', 'rust', 'go', 'csharp'],
    inferred: ['rust', 'csharp'],
    says: { ts1: UNKNOWN_ID, ts2: UNKNOWN_ID, ai: UNKNOWN_ID, py1: 'Received response with an unknown request ID' },
  },
  'extra-key': {
    others: 'accepts',
    'logs-and-hangs': ['ts1', 'ts2', 'ai'],
    says: UNKNOWN_KEY,
  },
  'null-error': {
    others: 'accepts',
    'logs-and-hangs': ['ts1', 'ts2', 'ai', 'kotlin'],
    hangs: ['codex'],
    says: UNKNOWN_KEY,
  },
  'no-version': { ...MISSHAPEN, accepts: ['kotlin'] },
  batch: { ...MISSHAPEN, disconnects: ['java'], accepts: ['go'] },
  'over-10-mib': { others: 'accepts', disconnects: ['ts1', 'ts2'], says: { ts1: TOO_LONG, ts2: TOO_LONG } },
  'over-16-mib': {
    others: 'accepts',
    disconnects: ['ts1', 'ts2', 'java', 'kotlin'],
    hangs: ['codex'],
    says: { ts1: TOO_LONG, ts2: TOO_LONG },
  },
} satisfies Record<string, Behaviour>;

export type Situation = keyof typeof BEHAVIOURS;

const REACTIONS: readonly Reaction[] = ['disconnects', 'logs-and-hangs', 'hangs', 'logs', 'ignores', 'accepts'];

/**
 * What each client does when a server's output is in this situation. `isInferred` is for output that was not itself
 * tried, and that a client's reader cannot tell from output that was.
 */
export function clientReactions(situation: Situation, isInferred = false): ClientReaction[] {
  const behaviour: Behaviour = BEHAVIOURS[situation];
  return CLIENTS.filter(({ id }) => !behaviour.exempt?.includes(id)).map(({ id, client, version, basis }) => {
    const reaction = REACTIONS.find((candidate) => behaviour[candidate]?.includes(id)) ?? behaviour.others;
    const isQuiet = reaction === 'accepts' || reaction === 'ignores';
    const says = reaction === 'hangs' ? TIMED_OUT?.[id] : behaviour.says?.[id];
    const isSure = !isInferred && !behaviour.inferred?.includes(id);
    return { client, version, reaction, basis: isSure ? basis : 'inferred', says: isQuiet ? undefined : says };
  });
}
