import {
  answer,
  calling,
  failure,
  greeted,
  initialize,
  notification,
  opened,
  result,
  story,
  withHeader,
} from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('unexpected-response', {
  finds: {
    'an error for a notification': [opened().stdout(failure(null, -32_601)), { says: 'notifications/initialized' }],
    'the same, with a request open': [calling().stdout(failure(null, -32_601), answer()), { says: 'notification' }],
    'a second reply': [calling().stdout(answer(), answer()), { says: 'second time' }],
    'an unknown id': [calling().stdout(answer('a', 9)).timeOut(), { cost: 'tools/call' }],
    'a parse error for valid input': [
      greeted()
        .stdout(failure(null, -32_700, 'Parse error'))
        .timeOut(),
      { says: 'each newline', cost: 'initialize' },
    ],
    'a reply to a notification with id 0': [opened().stdout(result(0)), { says: 'notification' }],
    'a reply to a notification with an empty id': [opened().stdout(failure('', -32_600)), { says: 'notification' }],
  },
  allows: {
    'a reply that races a cancellation': calling()
      .stdin(notification('notifications/cancelled', { requestId: 1 }))
      .stdout(answer()),
  },
  leaves: {
    'a parse error for a header': [
      story().stdin(withHeader(initialize())).stdout(failure(null, -32_700)).timeOut(),
      'content-length-framing',
    ],

    'a parse error for the client’s nonsense': [opened().stdin('oops\n').stdout(failure(null, -32_700)), 'stray-text'],
  },
});
