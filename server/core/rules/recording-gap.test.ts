import { calling, opened } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('recording-gap', {
  finds: {
    'a full disk, and no loss after it': [
      calling().event('gap', { reason: 'no space left' }).timeOut().exit(),
      { severity: 'warning', says: 'no space left' },
    ],
  },
  allows: { 'a torn last line': opened().event('gap', { reason: 'cut short', isTorn: true }) },
});
