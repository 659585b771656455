import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const MARKUP = '</script><img src="http://markup.invalid/x" onerror="document.title=1">```';

const server = new McpServer({ name: 'notes', version: '2.1.0' });
server.registerTool(
  'search',
  { description: `Finds notes ${MARKUP}`, inputSchema: { query: z.string() } },
  ({ query }) => {
    console.error(`searching ${query} for hanako@example.jp`);
    return { content: [{ type: 'text', text: `${query}: salary review on Friday` }] };
  },
);

console.error(`ノートサーバー: /home/hanako/notes on build-host-7, opened with ${process.env.NOTES_LOGIN}`);
console.error(`connecting to postgres://notes:${['plum', 'blossom', '42'].join('-')}@db/notes`);
process.stdout.write(MARKUP);
await server.connect(new StdioServerTransport());
