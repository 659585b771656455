import { greeted, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const saying = (text) => greeted().stderr(text).timeOut();

testRule('wrong-transport', {
  finds: {
    uvicorn: [saying('INFO:     Uvicorn running on http://0.0.0.0:8000\n'), { cost: 'initialize' }],
    'a port, on stdout': [greeted().stdout('Listening on port 3000\n').timeOut()],
    'a bare address': [saying('MCP SSE server on :8080\n')],
    Japanese: [saying('ポート 3000 で起動しました\n')],
    'an endpoint beside a health check': [saying('Listening on http://0.0.0.0:3000/mcp (health: /health)\n')],
    'a server that tells how to get stdio': [saying('Listening on port 3000. Set MODE=stdio for stdio mode\n')],
    'the inspector in place of the server': [
      saying('MCP Inspector is up and running at http://127.0.0.1:6274\n'),
      { says: '`mcp run`' },
    ],
    'a logger that an HTTP server may point at stdout': [
      greeted().stdout({ level: 30, time: 1, msg: 'Listening at http://[::1]:3000' }).timeOut(),
    ],
  },
  allows: { 'both transports': greeted().stderr('listening on http://localhost:80\n').wait(6000).stdout(welcome()) },
  leaves: {
    'a remote address': [saying('Starting server for https://example.com\n'), 'unanswered-request'],
    'a wait for a database': [saying('Waiting for localhost:5432 to be ready\n'), 'unanswered-request'],

    'an upstream service': [saying('API endpoint: https://example.com\n'), 'unanswered-request'],
    'a dashboard': [saying('Dashboard running at http://localhost:9000\n'), 'unanswered-request'],
    'a server that a rerun shows to be slow': [
      saying('listening on http://localhost:80\n').experiment('wait', 'answered', 12_000),
      'slow-start',
    ],
  },
});
