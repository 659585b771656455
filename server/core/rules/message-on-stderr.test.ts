import { answer, calling, json } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('message-on-stderr', {
  finds: {
    'one in colour': [
      calling()
        .stderr(`\u001b[31m${json(answer())}\u001b[0m\n`)
        .wait(300),
      { marked: json(answer()) },
    ],
    'one with no newline': [calling().stderr(json(answer())).wait(1000)],
    'a reply that never reaches stdout': [
      calling().stderr(answer()).wait(300),
      { stream: 'stderr', cost: 'tools/call' },
    ],
  },
  allows: {
    'a copy before': calling().stderr(answer()).stdout(answer()).finish(),
    'a copy after': calling().stdout(answer()).stderr(answer()).finish(),
    'a copy long before': calling().stderr(answer()).wait(900).stdout(answer()).finish(),
  },
});
