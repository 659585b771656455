import { answer, calling, opened, request, result, story } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const replying = (fields) => calling().stdout({ ...answer(), ...fields });

testRule('invalid-message', {
  finds: {
    'no jsonrpc': [replying({ jsonrpc: undefined }), { cost: 'tools/call' }],
    'a numeric jsonrpc': [replying({ jsonrpc: 2 }), { marked: '"jsonrpc":2' }],
    'a null error': [replying({ error: null }), { marked: '"error":null' }],
    'no result': [replying({ result: undefined }), { cost: 'tools/call' }],
    'an error that is a string': [replying({ result: undefined, error: 'failed' }), { marked: '"error":"failed"' }],
    'an extra key': [replying({ 時刻: 1 }), { marked: '"時刻":1' }],
    'a batch': [calling().stdout([answer()]), { says: '2025-03-26' }],
  },
  allows: {
    'a batch in 2025-03-26': opened({ protocolVersion: '2025-03-26' })
      .stdin([request(1, 'ping'), request(2, 'ping')])
      .stdout([result(2), result(1)]),
    'an extra key in plain JSON-RPC': story()
      .stdin(request(1, 'sum', [1]))
      .stdout({ ...result(1, 1), took: 2 }),
  },
});
