import { answer, calling, greeted, line, notification, request, result, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const wrapped = (message) => line(message).replace(/.{80}/, '$&\r\n');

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
    'two replies that each wrap once, the second within a string': [
      greeted()
        .stdout(wrapped(welcome()))
        .stdin(notification('notifications/initialized'), request(1, 'tools/list'))
        .stdout(
          wrapped(
            result(1, { tools: [{ name: 'echo', description: 'Repeats its input', inputSchema: { type: 'object' } }] }),
          ),
        ),
      { cost: 'tools/list' },
    ],
    'tabs and CRLF': [greeted().stdout(`${JSON.stringify(welcome(), null, '\t')}\n`.replaceAll('\n', '\r\n'))],
    'a raw line break in a string': [
      calling().stdout(line(answer('a|b')).replace('|', '\n')),
      { says: 'raw line break', cost: 'tools/call' },
    ],
  },
  allows: { 'escaped and Unicode line breaks': calling().stdout(answer('a\nb\u2028c')) },
});
