import { greeted, line, request, result, story, welcome, withHeader } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('blank-line', {
  finds: {
    'an empty line': [greeted().stdout('\r\n', welcome()), { line: 1, length: 0 }],
    'a second newline after each message': [
      greeted()
        .stdout(`${line(welcome())}\n`)
        .stdin(request(1, 'ping'))
        .stdout(`${line(result(1))}\n`),
      { count: 2 },
    ],
  },
  allows: {
    'the blank line of LSP headers': story()
      .stdin(withHeader(request(1, 'shutdown')))
      .stdout(withHeader(result(1))),
  },
  leaves: { 'the margin of a banner': [greeted().stdout('\nWelcome\n\n', welcome()), 'stray-text'] },
});
