import { answer, calling, greeted, line, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('multiline-message', {
  finds: {
    'an indented reply, once': [
      greeted().stdout(`${JSON.stringify(welcome(), null, 2)}\n`),
      { count: 1, line: 1, cost: 'initialize' },
    ],
    ...Object.fromEntries(
      [40, 41, 42, 43].map((width) => [
        `wrapping at ${width}`,
        [
          greeted().stdout(line(welcome()).replaceAll(new RegExp(`.{${width}}(?=.)`, 'g'), '$&\r\n')),
          { says: 'wraps', cost: 'initialize' },
        ],
      ]),
    ),
    'tabs and CRLF': [greeted().stdout(`${JSON.stringify(welcome(), null, '\t')}\n`.replaceAll('\n', '\r\n'))],
    'a raw line break in a string': [
      calling().stdout(line(answer('a|b')).replace('|', '\n')),
      { says: 'raw line break', cost: 'tools/call' },
    ],
  },
  allows: { 'escaped and Unicode line breaks': calling().stdout(answer('a\nb\u2028c')) },
});
