// A server of both eras whose tool logs at two levels.
// oxlint-disable typescript/no-deprecated -- logging is deprecated in the modern era, and still specified
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

serveStdio(() => {
  const server = new McpServer({ name: 'logging', version: '2.0.0' }, { capabilities: { logging: {} } });
  server.registerTool('work', {}, async ({ mcpReq }) => {
    await mcpReq.log('debug', 'small talk');
    await mcpReq.log('error', 'disk is full');
    return { content: [] };
  });
  return server;
});
