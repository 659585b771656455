import { answer, calling, greeted, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const released = (afterMs, header?) => greeted(header).timeOut().closeStdin().wait(afterMs).stdout(welcome()).exit();

testRule('unflushed-output', {
  finds: {
    'a reply that the close releases': [released(20, { command: 'ruby', args: [] }), { says: '$stdout.sync = true' }],
    'a slow exit, once a rerun has shown it': [released(900).experiment('wait', 'answered-at-eof')],
    'a later reply': [calling().timeOut().closeStdin().stdout(answer()).exit(), { method: 'tools/call' }],
    'a buffered reply whose copy was logged': [
      greeted().stderr(welcome()).wait(300).closeStdin().stdout(welcome()).exit(),
    ],
  },
  allows: {
    'a pipe that closes at once': greeted().closeStdin().stdout(welcome()).exit(),
    'a slow call': calling().timeOut().closeStdin().wait(300).stdout(answer()).exit(),
  },
  leaves: {
    'a late reply': [released(900), 'slow-start'],
    'a coincidence that a rerun disproves': [released(20).experiment('wait', 'answered', 10_020), 'slow-start'],
  },
});
