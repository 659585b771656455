import { answer, calling, greeted, json, line, notification, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const holding = (raw) => calling().stdout(line(answer('?')).replace('"?"', raw));

testRule('invalid-json', {
  finds: {
    NaN: [holding('NaN'), { marked: 'NaN', cost: 'tools/call', says: 'allow_nan' }],
    'a Windows path': [holding(String.raw`"C:\Users"`), { marked: '\\U' }],
    'a raw tab': [holding('"a\tb"'), { marked: '\t', says: 'control character' }],
    'an unescaped quote': [holding('"say "hi" now"'), { cost: 'tools/call' }],
    'a printed Python dict': [
      greeted().stdout(line(welcome()).replaceAll('"', "'")),
      { says: 'json.dumps', cost: 'initialize' },
    ],
    'such a dict, once the session has gone on': [
      greeted()
        .stdout(line(welcome()).replaceAll('"', "'"))
        .wait(1000)
        .stdin(notification('notifications/initialized'))
        .finish(),
      { cost: 'initialize' },
    ],
    'a missing last brace': [
      calling()
        .stdout(`${json(answer()).slice(0, -1)}\n`)
        .wait(1000),
      { cost: 'tools/call' },
    ],
  },
  allows: { 'NaN in a string': calling().stdout(answer('NaN')) },
});
