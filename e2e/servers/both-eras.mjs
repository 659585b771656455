// A server on version 2 of the SDK. With the argument `reject`, it refuses `initialize`.
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

function createServer() {
  const server = new McpServer({ name: 'both-eras', version: '2.0.0' });
  server.registerTool('where', { description: 'Says where it runs' }, () => ({
    content: [{ type: 'text', text: `${process.env.GREETING} ${process.cwd()}` }],
  }));
  return server;
}

serveStdio(createServer, { legacy: process.argv[2] === 'reject' ? 'reject' : 'serve' });
