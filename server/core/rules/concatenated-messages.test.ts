import { answer, calling, json, line, notification } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const progress = notification('notifications/progress', { progressToken: 1, progress: 1 });

testRule('concatenated-messages', {
  finds: {
    'two on a line': [calling().stdout(json(progress), answer()), { marked: json(answer()), cost: 'tools/call' }],
  },
  allows: { 'two lines in one chunk': calling().stdout(line(progress) + line(answer())) },
});
