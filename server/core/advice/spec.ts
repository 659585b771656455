const MCP = 'https://modelcontextprotocol.io/specification';

/** Where each requirement is stated. */
export const SPEC = {
  stdio: `${MCP}/2025-11-25/basic/transports#stdio`,
  messages: `${MCP}/2025-11-25/basic#messages`,
  lifecycle: `${MCP}/2025-11-25/basic/lifecycle`,
  tools: `${MCP}/2025-11-25/server/tools`,
  logging: `${MCP}/2025-11-25/server/utilities/logging`,
  schema: `${MCP}/2025-11-25/schema`,
  modern: `${MCP}/2026-07-28`,
  jsonRpc: 'https://www.jsonrpc.org/specification',
  json: 'https://www.rfc-editor.org/rfc/rfc8259',
} as const;
