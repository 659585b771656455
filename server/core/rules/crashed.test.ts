import { greeted, opened, request } from '../testing/story.ts';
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
      { marked: 'the config is corrupt' },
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
  },
  allows: {
    'a signal that was asked for': opened().event('signal', { signal: 'SIGTERM' }).exit(143),
    'an error status at shutdown': opened().closeStdin().exit(1),
  },
});
