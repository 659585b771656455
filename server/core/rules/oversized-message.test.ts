import { answer, calling } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const ofMebibytes = (size) => calling().stdout(answer('x'.repeat(size * 2 ** 20)));

testRule('oversized-message', {
  finds: { '10 MiB and more': [ofMebibytes(10), { severity: 'warning', says: 'TypeScript' }] },
  allows: { '9 MiB': ofMebibytes(9) },
});
