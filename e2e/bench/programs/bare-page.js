// bare-page.js [TOOL=JSON]: the least that shows a server's output in a browser, and the baseline for the page.
// It keeps nothing, understands nothing, and draws only the newest line.
import { spawn } from 'node:child_process';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';

const PAGE = `<!doctype html><meta charset="utf-8"><div role="row"></div><script>
  new EventSource('/output').onmessage = ({ data }) => (document.querySelector('div').textContent = data);
</script>`;

const server = spawn(process.execPath, [fileURLToPath(new URL('server.js', import.meta.url))]);
const [, name, json] = /^(\w+)=(.*)/.exec(process.argv[2] ?? '') ?? [];
const request = name
  ? { method: 'tools/call', params: { name, arguments: JSON.parse(json) } }
  : { method: 'tools/list' };
server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, ...request })}\n`);

const http = createServer(({ url }, response) => {
  if (url !== '/output') return void response.end(PAGE);
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  server.stdout
    .setEncoding('utf8')
    .on('data', (text) => response.write(`data: ${text.slice(-300).replaceAll('\n', ' ')}\n\n`));
}).listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${http.address().port}/`));
