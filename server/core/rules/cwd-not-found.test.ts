import { greeted } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const failing = (reason) => greeted().event('spawn-failed', { code: 'ENOENT', reason });

testRule('cwd-not-found', {
  finds: { 'a missing folder': [failing('cwd-missing'), { says: '/app', cost: 'initialize' }] },
  leaves: { 'a missing command': [failing('command-missing'), 'command-not-found'] },
});
