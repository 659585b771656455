import { secrecyOf } from './secret-names.ts';

/**
 * What the values in a part of a JSON text are. It follows from the keys that lead there and never from the request,
 * so it holds for a broken line, an unknown id and a message that is mirrored into a log.
 */
export type Zone =
  | 'root'
  | 'params'
  | 'result'
  | 'meta'
  | 'error'
  | 'envelope'
  | 'definition'
  /** The schema of a parameter such as `password`. */
  | 'secret-definition'
  | 'log'
  | 'content'
  | 'secret';

/** How a piece of text is treated: left alone, searched for secrets, also for echoes, or removed whole. */
export type Role = 'envelope' | 'definition' | 'log' | 'content' | 'secret';

const words = (list: string) => list.split(/\s+/);
const leadTo = (zone: Zone, keys: string) => words(keys).map((key): [string, Zone] => [key, zone]);

const CONTENT = leadTo('content', 'arguments content contents structuredContent messages');
const SHARED = [
  ...leadTo('meta', '_meta'),
  ...leadTo('envelope', 'protocolVersion taskId'),
  ...leadTo('definition', 'capabilities tools task ttl pollInterval createdAt lastUpdatedAt'),
  ...leadTo('log', 'statusMessage'),
];

/** Within `params` and `result`, whatever is not listed is content, so that new methods are private by default. */
const CHILDREN: Partial<Record<Zone, { listed: Map<string, Zone>; otherwise: Zone }>> = {
  root: {
    listed: new Map([
      ...leadTo('envelope', 'jsonrpc id method'),
      ['params', 'params'],
      ['result', 'result'],
      ['error', 'error'],
      ...CONTENT,
    ]),
    otherwise: 'log',
  },
  params: {
    listed: new Map([
      ...SHARED,
      ...leadTo('envelope', 'requestId progressToken progress total maxTokens level'),
      ...leadTo('definition', 'name clientInfo cursor ref logger notifications'),
      ...leadTo('log', 'data reason'),
    ]),
    otherwise: 'content',
  },
  result: {
    listed: new Map([
      ...SHARED,
      ...leadTo('envelope', 'supportedVersions resultType ttlMs cacheScope'),
      ...leadTo('definition', 'serverInfo instructions prompts resources resourceTemplates roots tasks nextCursor'),
    ]),
    otherwise: 'content',
  },
  meta: {
    listed: new Map([
      ...leadTo('envelope', 'progressToken'),
      ...leadTo('envelope', prefixed('protocolVersion subscriptionId logLevel')),
      ...leadTo('definition', prefixed('clientInfo serverInfo clientCapabilities related-task')),
    ]),
    otherwise: 'content',
  },
  error: { listed: new Map(leadTo('envelope', 'code')), otherwise: 'log' },
  log: { listed: new Map([['params', 'params'], ...CONTENT]), otherwise: 'log' },
  definition: { listed: new Map(leadTo('log', 'statusMessage')), otherwise: 'definition' },
  envelope: { listed: new Map(), otherwise: 'log' },
  'secret-definition': { listed: new Map(leadTo('secret', 'default const example examples')), otherwise: 'definition' },
};

function prefixed(keys: string): string {
  return keys.replaceAll(/\S+/g, 'io.modelcontextprotocol/$&');
}

const PROTOCOL_KEYS = new Set([
  ...Object.values(CHILDREN).flatMap(({ listed }) => [...listed.keys()]),
  ...words(`type text blob uri uriTemplate url mimeType resource role annotations audience priority isError message title
    description version inputSchema outputSchema properties required items enum additionalProperties $schema anyOf oneOf
    listChanged subscribe logging completions sampling elicitation experimental extensions completion values hasMore
    argument value action mode form status model stopReason systemPrompt inputRequests inputResponses requestState
    supported requested requestedSchema`),
]);

const PROTOCOL_VALUES = new Map<string, RegExp>([
  ['jsonrpc', /^2\.0$/],
  [
    'type',
    /^(?:text|image|audio|resource(?:_link)?|tool_(?:use|result)|ref\/(?:prompt|resource)|object|array|string|number|integer|boolean|null)$/,
  ],
  ['mimeType', /^(?:text|image|audio|video|application)\/[a-z\d.+-]{1,40}$/],
  ['method', /^(?:sampling\/createMessage|elicitation\/create|roots\/list)$/],
  ['format', /^(?:email|uri|date|date-time)$/],
  ['role', /^(?:user|assistant)$/],
  ['audience', /^(?:user|assistant)$/],
  ['action', /^(?:accept|decline|cancel)$/],
  ['mode', /^(?:form|url|auto|required|none)$/],
  ['status', /^(?:working|input_required|completed|failed|cancelled)$/],
  ['includeContext', /^(?:none|thisServer|allServers)$/],
  ['taskSupport', /^(?:forbidden|optional|required)$/],
  ['supported', /^\d{4}-\d\d-\d\d$/],
  ['requested', /^\d{4}-\d\d-\d\d$/],
]);

const isSecretKey = (key: string) => key.length <= 64 && !PROTOCOL_KEYS.has(key) && secrecyOf(key) === 'strong';

export function zoneUnder(zone: Zone, key: string): Zone {
  const children = CHILDREN[zone];
  const child = children?.listed.get(key) ?? children?.otherwise ?? zone;
  if (!isSecretKey(key)) return child;
  return child === 'definition' ? 'secret-definition' : 'secret';
}

export function roleOfValue(zone: Zone): Role {
  if (zone === 'root' || zone === 'error') return 'log';
  if (zone === 'params' || zone === 'result' || zone === 'meta') return 'content';
  return zone === 'secret-definition' ? 'definition' : zone;
}

const FIELD_NAME = /^(?:[a-z][a-z.]{0,40}\/)?[a-z_$][A-Za-z_$-]{0,32}\d{0,2}$/;

/** A key that reads as a field's name stays. Any other key of user content is itself content. */
export function roleOfKey(key: string, around: Role): Role | undefined {
  if (PROTOCOL_KEYS.has(key)) return undefined;
  const isData = (around === 'content' || around === 'secret') && !FIELD_NAME.test(key);
  return isData ? 'content' : 'definition';
}

/** Whether the value is one of the protocol's own words, such as a block's `type`. */
export function isProtocolValue(key: string, value: string): boolean {
  return PROTOCOL_VALUES.get(key)?.test(value) === true;
}
