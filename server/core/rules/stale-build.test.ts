import { opened } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('stale-build', {
  finds: {
    'an edit that was not built': [
      opened().event('stale-build', { built: 'dist/a.js', source: 'src/a.ts', behindMs: 60_000 }),
      { severity: 'warning', says: ['src/a.ts', '60 s'] },
    ],
  },
  allows: { 'a run with no such event': opened() },
});
