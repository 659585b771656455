import { answer, CACHEABLE, calling, MODERN_META, opened, openedModern, request, result } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const list = request(1, 'tools/list', MODERN_META);
const tools = result(1, { ...CACHEABLE, tools: [] });

testRule('duplicate-id', {
  finds: {
    'an id that is still open': [calling().stdin(request(1, 'ping')).stdout(answer(), result(1)), { marked: '"id":1' }],
    'an id used before': [calling().stdout(answer()).stdin(request(1, 'ping')), { says: 'The client' }],
    'a twin that is never answered': [
      opened().stdin(request(1, 'ping'), request(1, 'ping')).stdout(result(1)).timeOut(),
      { cost: 'ping' },
    ],
  },
  allows: {
    'reuse in the modern era': openedModern().stdin(list).stdout(tools).stdin(list).stdout(tools),
    'the same id from each side': calling().stdout(request(1, 'ping')),
  },
});
