import { greeted, listing, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('slow-start', {
  finds: {
    'a reply after the time-out': [greeted().wait(12_000).stdout(welcome()), { severity: 'warning', says: '12 s' }],
    'a reply after a host’s limit': [
      greeted({ timeoutMs: 90_000 }).wait(40_000).stdout(welcome()),
      { says: 'Claude Code (30 s) and Codex (30 s) would give up' },
    ],
    'a reply in a rerun': [greeted().timeOut().finish().experiment('wait', 'answered', 14_000), { cost: 'initialize' }],
  },
  allows: { 'a reply within every limit': greeted().wait(9000).stdout(welcome()) },
  leaves: {
    'a rerun of a later request': [listing().timeOut().finish().experiment('wait', 'answered'), 'unanswered-request'],
  },
});
