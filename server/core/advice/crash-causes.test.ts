import { expect, test } from 'vitest';
import { greeted } from '../testing/story.ts';

const fixFor = (output, header = {}) => greeted(header).stderr(`${output}\n`).exit(1).report().verdict.fix;
const script = (...args) => ({ args });
const container = { command: 'docker', args: ['run', '-i', 'app'], envNames: ['GIT_TOKEN'] };

test.each([
  ['bash: line 1: jsonrpc:2.0: command not found', 'reading the messages'],
  ['/app/bin/x: line 1: import: command not found', 'no shebang'],
  ['./a: 1: Syntax error: word unexpected (expecting ")")', 'no shebang'],
  ['./a.sh: 1: \ufeff#!/bin/sh: not found', 'byte order mark'],
  ["Error: Cannot find module '/app/a.js\r'", 'CRLF'],
  ['sh: 1: /app/bin/x: Permission denied', 'chmod +x'],
  [String.raw`'C:\Program' is not recognized as an internal or external command,`, 'cut at a space'],
  ["'npx' \udc82\udccd\udc81A\udc93\udce0\udc95\udc94", '`npx` is not on the PATH'],
  ['Python was not found; run without arguments to install from the Microsoft Store', 'python.exe'],
  ['npx.ps1 cannot be loaded because running scripts is disabled on this system.', 'execution policy'],
  ['ERROR: You must supply a command.', 'too old'],
  ['ReferenceError: fetch is not defined\nNode.js v17.9.1', 'too old'],
  ['× No solution found:\n╰─▶ Because the current Python version (3.9.6) does not satisfy Python>=3.10', 'too old'],
  ["Error: Cannot find package 'zod' imported from /home/a/.npm/_npx/15b/node_modules/x/a.js", '`_npx`'],
  ["Error [ERR_MODULE_NOT_FOUND]: Cannot find module '/app/tools' imported from /app/a.js", '`.js` ending'],
  ["Error: Cannot find module '/app/~/a.js'", 'No shell', script('~/a.js')],
  ["Error: Cannot find module '/a.js --stdio'", 'an item of its own', script('/a.js --stdio')],
  ["Error: Cannot find module '/My'", '`/My Projects/a.js`', script('/My', 'Projects/a.js')],
  ["python: can't open file '/Documents/a.py': [Errno 1] Operation not permitted", 'Privacy', { platform: 'darwin' }],
  ["ModuleNotFoundError: No module named 'mcp.server'; 'mcp' is not a package", '`mcp.py`'],
  ["ModuleNotFoundError: No module named 'mcp.server.fastmcp'", 'the version that'],
  ['error: Failed to spawn: `a.py`', 'is looked for', { command: 'uv', args: ['run', 'a.py'] }],
  ['npm error notarget No matching version found for x@9.', 'its version'],
  ['npm error errno SELF_SIGNED_CERT_IN_CHAIN\nnpm error self-signed certificate in chain', 'NODE_EXTRA_CA_CERTS'],
  ['Error: Missing environment variables:\n  - JIRA_URL\n  - JIRA_TOKEN', '`JIRA_URL` and `JIRA_TOKEN`'],
  ['Please set BOT_TOKEN and TEAM_ID', 'Set `TEAM_ID`', { envNames: ['BOT_TOKEN'] }],
  ["KeyError: 'TOKEN'", '--env TOKEN='],
  ['ValidationError: 1 validation error for Settings\ndb_url\n  Field required', '--env DB_URL='],
  ['ZodError: [\n  {\n    "path": [\n      "DB_URL"\n    ],\n    "message": "Required"\n  }\n]', '--env DB_URL='],
  ['WARNING: API_KEY is not set, exiting', '--env API_KEY='],
  ['Error: GIT_TOKEN not set', '`-e GIT_TOKEN`', container],
  ['APIキーが見つかりません', 'credential'],
  ['指定されたパスが見つかりません。', 'Check that path'],
  ['2026/01/02 03:04:05 open config.yaml: no such file or directory', 'Check that path'],
])('%j has its own fix', (output, words, header = {}) => {
  expect(fixFor(output, header)).toContain(words);
});

test.each([
  'ReferenceError: logStream is not defined',
  "SyntaxError: Unexpected token '.'\nNode.js v24.1.0",
  'SyntaxError: Unexpected token \'.\', "./a" is not valid JSON',
  "TypeError: unsupported operand type(s) for |: 'str' and 'int'",
  'ReferenceError: MAX_ITEMS is not defined',
  "TypeError: Cannot read properties of undefined (reading 'MAX_ITEMS')",
])('%j is only a bug in the code', (output) => {
  expect(fixFor(output)).toContain('Fix the error on that line');
});
