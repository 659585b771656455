import { failure, listing, opened, request } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const refusing = (capabilities, method) =>
  opened({ capabilities }).stdin(request(1, method)).stdout(failure(1, -32_601));

testRule('list-failed', {
  finds: {
    'an error': [listing().stdout(failure(1, -32_603, 'database is down')), { says: 'database is down' }],
    'no handler': [refusing({ tools: {} }, 'tools/list'), { says: 'Register a handler' }],
  },
  allows: {
    'an undeclared list': refusing({}, 'tools/list'),
    'no templates': refusing({ resources: {} }, 'resources/templates/list'),
    'no prompts': refusing({ prompts: {} }, 'prompts/list'),
  },
});
