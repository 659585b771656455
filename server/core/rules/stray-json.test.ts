import { greeted, json, line, listing, opened, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const printing = (text) => greeted().stdout(text, welcome());

testRule('stray-json', {
  finds: {
    pino: [printing('{"level":30,"time":1,"pid":7,"msg":"up"}\n'), { says: 'pino.destination(2)' }],
    winston: [printing('{"level":"info","message":"up"}\n'), { says: 'stderrLevels' }],
    'a record with the id of an open request': [printing('{"id":0,"msg":"up"}\n'), { marked: '{"id":0,"msg":"up"}' }],
    'a record with a method of its own': [printing('{"method":"GET","url":"/"}\n')],
    'a pretty-printed value, once': [printing('{\n  "a": 1\n}\n'), { count: 1 }],
    'a bare value': [printing('null\n')],
    'a result with no envelope': [
      listing().stdout({ tools: [] }).timeOut(),
      { cost: 'tools/list', says: '"jsonrpc":"2.0"' },
    ],
    'a reply that was serialised twice': [
      greeted()
        .stdout(line(json(welcome())))
        .timeOut(),
      { cost: 'initialize', says: 'twice' },
    ],
    'a reply with capitalised keys': [
      greeted().stdout({ Jsonrpc: '2.0', Id: 0, Result: {} }).timeOut(),
      { says: 'lower case', cost: 'initialize' },
    ],
    'what a handler returned for a notification': [opened().stdout('null\n'), { says: 'Write nothing' }],
    'a log record with an open id and a result': [greeted().stdout({ level: 'info', id: 0, result: 'ok' }, welcome())],
  },
  leaves: { 'a reply without jsonrpc': [listing().stdout({ id: 1, result: { tools: [] } }), 'invalid-message'] },
});
