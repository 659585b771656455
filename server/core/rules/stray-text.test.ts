import { answer, calling, greeted, initialize, json, line, opened, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const printing = (text, header?) => greeted(header).stdout(text, welcome());

testRule('stray-text', {
  finds: {
    'a log line': [printing('started\n'), { line: 1, offset: 0, marked: 'started', says: 'console.error("started")' }],
    'Japanese, by its bytes': [printing('起動しました\r\n'), { length: 18, marked: '起動しました' }],
    'the call that printed': [
      calling().stdout('fetching\n', answer()),
      { line: 2, method: 'tools/call', says: 'tools/call forecast' },
    ],
    'a lone brace, and the message after it': [printing('{\n'), { marked: '{' }],
    'an object as Node prints it': [printing('{\n  days: [\n    [ 1, 2 ]\n  ]\n}\n')],
    'an npm header with its blank lines': [
      printing('\n> app@1.0.0 start\n> node a.js\n\n'),
      { count: 2, says: 'npm --silent' },
    ],
    'a launcher and the server itself': [
      printing('> app@1.0.0 start\n> node a.js\nup\n'),
      { says: ['npm --silent', 'console.error("up")'] },
    ],
    'a traced dependency': [
      printing('up\n').event('source', { finding: 'stray-text', source: { file: 'a.js', line: 1, package: 'chatty' } }),
      { says: ['quiet option in `chatty`', '--shield'] },
    ],
    'a pnpm header': [printing('\n> app@1.0.0 start /app\n> node a.js\n\n'), { says: 'pnpm --silent' }],
    'two writers': [
      printing('yarn run v1.22.22\n[dotenv@17.2.0] injecting env (1) from .env\n'),
      { says: ['yarn --silent', 'quiet: true'] },
    ],
    'a Python value under a Node launcher': [printing("{'a': True}\n"), { says: 'file=sys.stderr' }],
    'Dart, from the command': [printing('up\n', { command: 'dart', args: ['run'] }), { says: 'stderr.writeln("up")' }],
    'Python on Windows': [
      printing('up\n', { command: 'C:\\env\\Scripts\\Python.EXE', args: [] }),
      { says: 'print("up", file=sys.stderr)' },
    ],
    'a third party’s line': [printing('up\n', { command: 'npx', args: ['-y', 'weather'] }), { says: '--shield' }],
    'a logged copy of the input': [greeted().stdout(`got ${line(initialize())}`, welcome())],
    'a logged copy of the reply': [greeted().stdout(`sending ${line(welcome())}`, welcome())],
    'a reply as Node prints it': [
      calling().stdout("{\n  jsonrpc: '2.0',\n  id: 1,\n  result: {}\n}\n").timeOut(),
      { cost: 'tools/call', says: 'JSON.stringify' },
    ],
    'a printed dict before the real reply': [calling().stdout(line(answer()).replaceAll('"', "'"), answer()).finish()],
    'last words with no newline': [opened().closeStdin().stdout('bye').exit(), { marked: 'bye' }],
    'the client’s text': [
      opened().stdin('hello\n'),
      { id: 'stray-text:stdin', clients: undefined, says: 'The client wrote' },
    ],
    'an escape at exit': [opened().stdout('\u001b[?25h').finish(), { says: 'as a terminal' }],
    'a login shell’s greeting': [
      greeted({ command: 'zsh', args: ['-lc', 'node a.js'] }).stdout('hello\n', welcome()),
      { says: ['console.error', 'profile'] },
    ],
    'a print that was buffered until exit': [opened().closeStdin().stdout('hello\n').exit(), { says: 'in a buffer' }],
    'braces, which Rust would take for a format': [
      greeted({ command: 'cargo', args: [] }).stdout('a {b}\n'),
      { says: 'eprintln!("…")' },
    ],
  },
  allows: {
    'anything on stderr': opened().stderr('ERROR \u001b[31m起動\u001b[0m\n{"level":30}\n\udcff'),
    CRLF: greeted().stdout(`${json(welcome())}\r\n`),
  },
  leaves: { 'the last words of a crash': [greeted().stdout('Error: API_KEY is not set\n').exit(1), 'crashed'] },
});
