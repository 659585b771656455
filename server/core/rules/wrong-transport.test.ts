import { greeted, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const saying = (text) => greeted().stderr(text).timeOut();

testRule('wrong-transport', {
  finds: {
    uvicorn: [saying('INFO:     Uvicorn running on http://0.0.0.0:8000\n'), { cost: 'initialize' }],
    'a port, on stdout': [greeted().stdout('Listening on port 3000\n').timeOut()],
    'a bare address': [saying('MCP SSE server on :8080\n')],
    Japanese: [saying('ポート 3000 で起動しました\n')],
  },
  allows: { 'both transports': greeted().stderr('listening on http://localhost:80\n').wait(6000).stdout(welcome()) },
  leaves: {
    'an upstream service': [saying('API endpoint: https://example.com\n'), 'unanswered-request'],
    'a dashboard': [saying('Dashboard running at http://localhost:9000\n'), 'unanswered-request'],
    'a server that a rerun shows to be slow': [
      saying('listening on http://localhost:80\n').experiment('wait', 'answered', 12_000),
      'slow-start',
    ],
  },
});
