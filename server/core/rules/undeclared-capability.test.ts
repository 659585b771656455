import { failure, greeted, notification, opened, request, result, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const log = notification('notifications/message', { level: 'info', data: 'up' });
const bare = () => opened({ capabilities: {} }).stdin(request(1, 'tools/list'));

testRule('undeclared-capability', {
  finds: {
    logging: [opened().stdout(log), { says: '"logging": {}' }],
    'logging before the handshake': [greeted().stdout(log, welcome())],
    tools: [
      bare().stdout(result(1, { tools: [{ name: 'a', inputSchema: { type: 'object' } }] })),
      { says: '"tools": {}' },
    ],
    'the client’s roots': [opened().stdout(request(1, 'roots/list')), { says: 'the client did not declare' }],
  },
  allows: {
    'declared logging': greeted().stdout(log, welcome({ capabilities: { logging: {} } })),
    'a host that asks anyway': bare().stdout(failure(1, -32_601)),
  },
});
