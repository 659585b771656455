import { greeted, initialize, notification, opened, openedModern, request, story, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('lifecycle-order', {
  finds: {
    'a server that asks too soon': [
      story()
        .stdin(initialize(0, { capabilities: { roots: {} } }))
        .stdout(request(1, 'roots/list'), welcome()),
    ],
    'the same, for what the client lacks': [greeted().stdout(request(1, 'roots/list'), welcome())],
    'a client that skips initialized': [
      greeted().stdout(welcome()).stdin(request(1, 'tools/list')),
      { stream: 'stdin' },
    ],
    'a client that does not wait': [
      greeted().stdin(request(1, 'tools/list')).stdout(welcome()),
      { severity: 'warning' },
    ],
    'a request from a modern server': [openedModern().stdout(request(1, 'ping')), { says: 'input_required' }],
    'a server that says `initialized` itself': [
      opened().stdout(notification('notifications/initialized')),
      { severity: 'warning', says: 'only a client' },
    ],
    'a server that waits for `initialized`': [
      greeted().stdout(welcome()).stdin(request(1, 'tools/list')).timeOut(),
      { cost: 'tools/list' },
    ],
  },
  allows: {
    'an early ping': greeted().stdout(request(1, 'ping'), welcome()),
    'plain JSON-RPC': story().stdin(request(1, 'tools/list')).stdout(request(1, 'roots/list')),
  },
});
