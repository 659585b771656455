import { calling, greeted, initialize, json, story, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('stdin-closed-early', {
  finds: {
    'echo into a server': [greeted().finish(), { cost: 'initialize' }],
    'a close right after a call': [calling().finish(), { cost: 'tools/call' }],
  },
  allows: {
    'a server that answers first': greeted().closeStdin().stdout(welcome()).exit(),
    'a call in flight at shutdown': calling().wait(3000).finish(),
  },
  leaves: {
    'a request with no newline': [story().stdin(json(initialize())).finish(), 'missing-newline'],
  },
});
