import { greeted, initialize, json, request, result, story, welcome, withHeader } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const hover = request(1, 'textDocument/hover', { text: '晴れ' });
const lsp = () =>
  story()
    .stdin(withHeader(request(0, 'initialize', { capabilities: {} })))
    .stdout(withHeader(result(0, { capabilities: {} })));

testRule('content-length-framing', {
  finds: {
    'a server that writes headers': [greeted().stdout(withHeader(welcome())), { line: 1, cost: 'initialize' }],
    'a server that waits for one': [
      greeted().timeOut().finish().experiment('content-length', 'answered'),
      { cost: 'initialize' },
    ],
    'a server that dies for want of one': [
      greeted().stderr('Error: Header must provide a Content-Length property.\n').exit(1),
    ],
    'a client that writes headers': [
      story().stdin(withHeader(initialize())).timeOut(),
      { stream: 'stdin', cost: 'initialize' },
    ],
    'a length in characters': [
      lsp()
        .stdin(withHeader(hover, json(hover).length))
        .stdout(withHeader(result(1))),
      { says: 'not its characters' },
    ],
  },
  allows: {
    'a language server': lsp()
      .stdin(withHeader(hover))
      .stdout(withHeader(result(1, null)))
      .finish(),
  },
  leaves: { 'a logged HTTP header': [greeted().stdout('Content-Length: 12\n', welcome()), 'stray-text'] },
});
