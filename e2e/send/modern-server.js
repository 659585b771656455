// A 2026-07-28 server on the makers' SDK, with a tool that asks for input, one that pollutes, and a nested schema.
import { acceptedContent, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

/** @param {string} text */
const say = (text) => ({ content: [{ type: /** @type {const} */ ('text'), text }] });

const stop = z.object({ city: z.string().describe('都市の名前'), nights: z.int().min(1).optional() });
const trip = z.object({
  stops: z.array(stop),
  by: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('train'), line: z.string() }),
    z.object({ kind: z.literal('car'), seats: z.int() }),
  ]),
  notes: z.record(z.string(), z.string()).optional(),
});

function createServer() {
  const server = new McpServer({ name: 'travel', version: '1.0.0' });
  server.registerTool('plan', { description: '旅程を作ります', inputSchema: trip }, (input) =>
    say(JSON.stringify(input)),
  );
  server.registerTool('noisy', { inputSchema: z.object({}) }, () => {
    console.log('検索中…');
    return say('done');
  });
  server.registerTool('never', { inputSchema: z.object({}) }, () => new Promise(() => {}));
  server.registerTool('greet', { inputSchema: z.object({}) }, (_, { mcpReq }) => {
    const requestedSchema = z.object({ name: z.string() });
    const answer = acceptedContent(mcpReq.inputResponses, 'who', requestedSchema);
    if (answer) return say(`Hello, ${answer.name}`);
    return inputRequired({ inputRequests: { who: inputRequired.elicit({ message: 'Who is it?', requestedSchema }) } });
  });
  return server;
}

serveStdio(createServer);
