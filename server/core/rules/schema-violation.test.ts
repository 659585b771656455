import {
  answer,
  calling,
  listing,
  MODERN_META,
  notification,
  opened,
  openedModern,
  request,
  result,
} from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const outputSchema = { type: 'object', properties: { high: { type: 'number' } }, required: ['high'] };
const returning = (fields) =>
  listing()
    .stdout(result(1, { tools: [{ name: 'a', inputSchema: { type: 'object' }, outputSchema }] }))
    .stdin(request(2, 'tools/call', { name: 'a' }))
    .stdout(result(2, { content: [], ...fields }));
const modernly = (method, value) =>
  openedModern()
    .stdin(request(1, method, { name: 'a', ...MODERN_META }))
    .stdout(result(1, value));

testRule('schema-violation', {
  finds: {
    'a null cursor': [
      listing().stdout(result(1, { tools: [], nextCursor: null })),
      { marked: '"nextCursor":null', says: 'Leave `result.nextCursor` out' },
    ],
    'the tool with the wrong field': [
      listing().stdout(result(1, { tools: [{ name: 'a', title: 1, inputSchema: { type: 'object' } }] })),
      { says: 'in `a`' },
    ],
    'a text that is an object': [
      calling().stdout(answer({ a: 1 })),
      { marked: '"text":{"a":1}', says: ['result.content[0].text', 'tools/call forecast'] },
    ],
    'an unknown kind of content': [
      calling().stdout(result(1, { content: [{ type: 'json' }] })),
      { marked: '"type":"json"' },
    ],
    'a result with no content': [calling().stdout(result(1, { value: 3 })), { says: 'result.content' }],
    'no serverInfo': [opened({ serverInfo: undefined }), { says: 'result.serverInfo' }],
    'an unknown log level': [
      opened({ capabilities: { logging: {} } }).stdout(
        notification('notifications/message', { level: 'warn', data: 1 }),
      ),
      { says: '"warning"' },
    ],
    'the client’s params': [opened().stdin(request(1, 'tools/call', {})), { says: 'The client wrote' }],
    'a result against its outputSchema': [returning({ structuredContent: { high: '31' } }), { marked: '"high":"31"' }],
    'no structured result': [returning({}), { says: 'outputSchema' }],
    'a modern list with no ttlMs': [modernly('tools/list', { resultType: 'complete', tools: [] }), { says: 'ttlMs' }],
    'an empty map from PHP': [opened({ capabilities: [] }), { says: 'stdClass' }],
  },
  allows: {
    'a tool error': returning({ isError: true }),
    'a fitting structured result': returning({ structuredContent: { high: 31 } }),
    'a request for input': modernly('tools/call', { resultType: 'input_required', requestState: 's' }),
    'a task': calling().stdout(result(1, { task: { taskId: 't' } })),
  },
});
