import { calling, greeted, initialize, notification, opened, request, story } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const dying = (text, header?) => greeted(header).stderr(text).exit(1);

testRule('crashed', {
  finds: {
    'a missing variable': [
      dying('Error: API_KEY is required\n    at main (/app/a.js:1:1)\n'),
      { marked: 'Error: API_KEY is required', says: '--env API_KEY=', cost: 'initialize' },
    ],
    'a missing variable, in Japanese': [dying('環境変数 API_KEY が設定されていません\n'), { says: '--env API_KEY=' }],
    'a variable that is set but refused': [
      dying('API_KEY must be 32 characters\n', { envNames: ['API_KEY'] }),
      { says: '`API_KEY` is set' },
    ],
    'a KeyError': [
      dying(
        'Traceback (most recent call last):\n  File "a.py", line 1\n    os.environ["DB_URL"]\nKeyError: \'DB_URL\'\n',
      ),
      { line: 4, says: '--env DB_URL=' },
    ],
    'a relative script': [
      dying("Error: Cannot find module '/server.js'\n  code: 'MODULE_NOT_FOUND',\n", { cwd: '/' }),
      { says: ['`server.js` is looked for', 'absolute path'] },
    ],
    'a missing package': [
      dying("Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'zod' imported from /app/a.js\n"),
      { says: 'npm install' },
    ],
    'a missing Python module': [
      dying("ModuleNotFoundError: No module named 'httpx'\n"),
      { says: 'virtual environment' },
    ],
    'an old runtime': [
      dying("SyntaxError: Unexpected token '??='\n").event('runtime', { name: 'node', version: '14.21.3' }),
      { says: ['node 14.21.3', 'too old'] },
    ],
    'a program that a wrapper lacks': [dying('sh: 1: tsx: not found\n'), { says: '`tsx` is not on the PATH' }],
    'TypeScript under plain Node': [
      dying('SyntaxError: Missing initializer in const declaration\n', { args: ['a.ts'] }),
      { says: 'tsx' },
    ],
    'the user’s own frame in Node': [
      dying('TypeError: no\n    at f (/app/node_modules/x/a.js:1:1)\n    at async main (file:///app/b.js:7:3)\n'),
      { says: '`/app/b.js:7`' },
    ],
    'the user’s own frame in Python': [
      dying('  File "a.py", line 3\n  File "b.py", line 9\n  File "/env/site-packages/c.py", line 1\nValueError: no\n'),
      { says: '`b.py:9`' },
    ],
    'a Rust panic': [
      dying("thread 'main' panicked at src/main.rs:4:5:\nthe config is corrupt\nnote: run with `RUST_BACKTRACE=1`\n"),
      { says: 'src/main.rs:4:5: the config is corrupt' },
    ],
    'the exception, not the warning before it': [
      dying('warning: LOG_DIR is not set\nTypeError: x is not a function\n'),
      { line: 2 },
    ],
    'a signal, with five requests open': [
      opened()
        .stdin(...[1, 2, 3, 4, 5].map((id) => request(id, 'ping')))
        .exit(null, 'SIGKILL'),
      { says: 'memory', cost: 'ping' },
    ],
    'a crash after the client gave up': [
      greeted().timeOut().closeStdin().stderr('Error: API_KEY is required\n').exit(1),
    ],
    'a status that Windows defines': [greeted().exit(0xc0_00_01_35), { says: 'DLL' }],
    'an exception in a group': [
      dying('  | ExceptionGroup: 1\n  +-+--- 1 ---\n    |   File "a.py", line 4\n    | OSError: no\n    +---\n'),
      { line: 4 },
    ],
    'the failure, not a routine record after it': [
      dying('{"level":"fatal"}\n{"level":"info","msg":"1 error"}\n'),
      { line: 1 },
    ],
    'the place of a syntax error in Node': [
      dying('/app/a.js:3\nfoo(\n   ^\n\nSyntaxError: missing )\n    at wrap (node:internal/a:1:1)\n'),
      { says: '`/app/a.js:3`' },
    ],
    'the frame in Ruby, not its caller': [
      dying("a.rb:2:in 'f': no (RuntimeError)\n\tfrom a.rb:9:in '<main>'\n"),
      { says: 'at `a.rb:2`' },
    ],
    'last words on stdout, as one fault': [
      calling().stdout('\nWarning: no in a.php on line 2\n\nFatal error: Uncaught Error: no\n').exit(255),
      { line: 5 },
    ],
    'last words in JSON, as one fault': [greeted().stdout({ error: 'API_KEY is required' }).exit(1)],
  },
  allows: {
    'a write after the host has gone': calling().wait(3000).closeStdin().exit(null, 'SIGPIPE'),
    'a language server told to exit': story().stdin(notification('exit')).exit(1),

    'a signal that was asked for': opened().event('signal', { signal: 'SIGTERM' }).exit(143),
    'Ctrl-C on Windows': opened().exit(0xc0_00_01_3a),
    'an error status at shutdown': opened().closeStdin().exit(1),
  },
  leaves: {
    'a request that the server could not parse': [
      story().stdin('\ufeff', initialize()).stderr('JSONDecodeError: no\n').exit(1),
      'byte-order-mark',
    ],
  },
});
