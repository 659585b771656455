export const LEGACY_REVISIONS: readonly string[] = [
  '2025-11-25',
  '2025-06-18',
  '2025-03-26',
  '2024-11-05',
  '2024-10-07',
];
export const LATEST_LEGACY_REVISION = '2025-11-25';
export const MODERN_REVISION = '2026-07-28';
export const BATCHING_REVISION = '2025-03-26';

export type Era = 'legacy' | 'modern';

/** The keys of `_meta` that carry, in the modern era, what `initialize` used to. */
export const META = {
  version: 'io.modelcontextprotocol/protocolVersion',
  clientInfo: 'io.modelcontextprotocol/clientInfo',
  clientCapabilities: 'io.modelcontextprotocol/clientCapabilities',
  serverInfo: 'io.modelcontextprotocol/serverInfo',
  logLevel: 'io.modelcontextprotocol/logLevel',
} as const;

export const ERROR_CODE = {
  parse: -32_700,
  invalidRequest: -32_600,
  methodNotFound: -32_601,
  invalidParams: -32_602,
  unsupportedVersion: -32_022,
} as const;

/** Each list that a server can declare: its method, the capability that declares it, and its key in the result. */
export const LISTS = [
  { method: 'tools/list', capability: 'tools', key: 'tools' },
  { method: 'resources/list', capability: 'resources', key: 'resources' },
  { method: 'resources/templates/list', capability: 'resources', key: 'resourceTemplates' },
  { method: 'prompts/list', capability: 'prompts', key: 'prompts' },
] as const;

export type ListKey = (typeof LISTS)[number]['key'];

const MCP_METHOD =
  /^(?:initialize|ping|(?:server|tools|resources|prompts|completion|logging|sampling|roots|elicitation|tasks|subscriptions|notifications)\/[\w/]+)$/;

export function isMcpMethod(method: unknown): boolean {
  return typeof method === 'string' && MCP_METHOD.test(method);
}

export function isHandshakeMethod(method: string | undefined): boolean {
  return method === 'initialize' || method === 'server/discover';
}
