import { story } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const failing = (command, fields = {}) =>
  story({ command, args: [], path: '/usr/bin:/bin' }).event('spawn-failed', {
    code: 'ENOENT',
    reason: 'command-missing',
    ...fields,
  });

testRule('command-not-found', {
  finds: {
    'a name': [failing('uvx'), { says: ['/usr/bin:/bin', 'comes with uv'] }],
    'a program outside PATH': [failing('uvx', { file: '/opt/bin/uvx' }), { says: '/opt/bin/uvx' }],
    'a path': [failing('~/bin/app'), { says: 'No shell expands' }],
    'arguments in the command': [
      failing('node a.js', { reason: 'arguments-in-command' }),
      { says: '"command": "node", "args": ["a.js"]' },
    ],
  },
  leaves: { 'a missing folder': [failing('node', { reason: 'cwd-missing' }), 'cwd-not-found'] },
});
