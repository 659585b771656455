import { story } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const failing = (reason, fields = {}) =>
  story().event('spawn-failed', { code: 'EACCES', reason, file: '/my app/run', ...fields });

testRule('command-not-runnable', {
  finds: {
    'no run bit': [failing('not-executable'), { says: "chmod +x '/my app/run'" }],
    'a CRLF shebang': [failing('crlf-shebang'), { says: 'CRLF' }],
    'a missing interpreter': [failing('interpreter-missing', { interpreter: '/old/python' }), { says: '/old/python' }],
    'a folder': [failing('directory'), { says: 'is a folder' }],
  },
  leaves: { 'a missing command': [failing('command-missing'), 'command-not-found'] },
});
