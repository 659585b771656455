import { greeted, initialize, openedModern, request, story, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('lifecycle-order', {
  finds: {
    'a server that asks too soon': [
      story()
        .stdin(initialize(0, { capabilities: { roots: {} } }))
        .stdout(request(1, 'roots/list'), welcome()),
    ],
    'a client that skips initialized': [
      greeted().stdout(welcome()).stdin(request(1, 'tools/list')),
      { stream: 'stdin' },
    ],
    'a client that does not wait': [
      greeted().stdin(request(1, 'tools/list')).stdout(welcome()),
      { severity: 'warning' },
    ],
    'a request from a modern server': [openedModern().stdout(request(1, 'ping')), { says: 'input_required' }],
  },
  allows: {
    'an early ping': greeted().stdout(request(1, 'ping'), welcome()),
    'plain JSON-RPC': story().stdin(request(1, 'tools/list')).stdout(request(1, 'roots/list')),
  },
});
