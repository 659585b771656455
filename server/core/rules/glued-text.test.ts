import { answer, calling, greeted, json, line, listing, result, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const GLUES = [
  'started',
  '起動',
  '{',
  '[',
  '"',
  '{"a":',
  '{"id":0,',
  '{"level":30}',
  'a {b} c',
  'Loading\r',
  '\0',
  '\u200b',
  '\u001b[?25l',
];

testRule('glued-text', {
  finds: {
    ...Object.fromEntries(
      GLUES.map((glue) => [json(glue), [greeted().stdout(glue, welcome()), { marked: glue, cost: 'initialize' }]]),
    ),
    'a window title': [
      listing().stdout('\u001b]0;up\u0007', result(1, { tools: [] })),
      { says: 'invisible terminal escape', cost: 'tools/list' },
    ],
    'text after the message': [calling().stdout(`${json(answer())}done\n`), { marked: 'done', cost: 'tools/call' }],
    'half a reply': [
      calling().stdout(json(answer()).slice(0, 40), { jsonrpc: '2.0', method: 'a/b' }).timeOut(),
      { cost: 'tools/call', says: 'never ended' },
    ],
    'an escaped newline': [
      greeted()
        .stdout(`${json(welcome())}\\n`)
        .wait(1000),
      { says: 'real newline' },
    ],
    'glue whose last piece is still waiting': [greeted().stdout('.', welcome(), '.').finish()],
    'what `tput` writes': [
      greeted().stdout('\u001b(B\u001b[m\u0007', welcome()),
      { says: 'invisible terminal escape' },
    ],
    'a process manager’s prefix': [greeted().stdout('web-1  | ', welcome()), { says: 'Compose' }],
    'printed bytes': [greeted().stdout(`b'${json(welcome())}'\n`), { says: 'sys.stdout.buffer' }],
  },
  allows: {
    'spaces around a message': greeted().stdout(` ${json(welcome())}\t\n`),
    'glue quoted in a result': calling().stdout(answer(`started${line(welcome())}`)),
  },
});
