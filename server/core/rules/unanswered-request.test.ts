import {
  answer,
  calling,
  greeted,
  initialize,
  line,
  MODERN_META,
  notification,
  opened,
  openedModern,
  request,
  result,
  story,
  welcome,
} from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const cancel = (reason) => notification('notifications/cancelled', { requestId: 1, reason });
const tracked = () => opened().stdin(request(1, 'tools/call', { name: 'a', _meta: { progressToken: 'p' } }));
const manyCalls = Array.from({ length: 500 }, (_, index) => request(index + 1, 'tools/call', { name: 'a' }));

testRule('unanswered-request', {
  finds: {
    'a call': [calling().timeOut(), { method: 'tools/call', requestId: 1, says: ['tools/call forecast', '10 s'] }],
    'a call that the client gave up on': [calling().wait(500).stdin(cancel('Request timed out'))],
    'a handshake that a host hung up on': [greeted().wait(5000).finish()],
    'a call to a server that only pings': [calling().wait(8000).stdout(request(1, 'ping')).stdin(result(1)).wait(3000)],
    'many calls, as one': [
      opened()
        .stdin(...manyCalls)
        .timeOut(),
      { count: 500 },
    ],
    'a runtime with no script': [greeted({ args: [] }).timeOut(), { says: 'no script' }],
    'the client’s silence': [opened().stdout(request(1, 'ping')).timeOut(), { says: 'The client did not answer' }],
    'a handler that logs its exception': [
      calling().stderr('TypeError: no\n    at f (a.js:1:1)\n').timeOut(),
      { says: 'Meanwhile it said: `TypeError: no`' },
    ],
    'a server that retries for ever': [
      greeted().stderr('connect ECONNREFUSED\nretrying\n').timeOut(),
      { says: 'not reachable' },
    ],
    'a wait for a debugger': [greeted({ args: ['--inspect-brk', 'a.js'] }).timeOut(), { says: '`--inspect-brk`' }],
    'a download': [greeted().stderr('latest: Pulling from app\n').timeOut(), { says: 'downloading' }],
    'a hang that ends in a kill': [calling().timeOut().exit(null, 'SIGTERM')],
    'a hang that ends in an exit': [calling().timeOut().exit()],
  },
  allows: {
    'a language server that reports progress': story()
      .stdin(request(1, 'workspace/symbol', { workDoneToken: 'w' }))
      .wait(8000)
      .stdout(notification('$/progress', { token: 'w' }))
      .wait(8000),

    'a pending call': calling().wait(9000),
    'a late reply': calling().timeOut().stdout(answer()),
    'replies out of order': calling().stdin(request(2, 'ping')).stdout(result(2), answer()).timeOut(),
    'a call that the user cancelled': calling().stdin(cancel('User pressed stop')).timeOut(),
    'a cancelled id past 2^53': opened()
      .stdin(...[request(1, 'ping'), cancel('Stop')].map((sent) => line(sent).replace(':1,', ':9007199254740993,')))
      .timeOut(),
    'a call that reports progress': tracked()
      .wait(8000)
      .stdout(notification('notifications/progress', { progressToken: 'p', progress: 1 }))
      .wait(8000),
    'a call that waits for a person': story()
      .stdin(initialize(0, { capabilities: { elicitation: {} } }))
      .stdout(welcome())
      .stdin(notification('notifications/initialized'), request(1, 'tools/call', { name: 'a' }))
      .stdout(
        request(1, 'elicitation/create', { message: 'City?', requestedSchema: { type: 'object', properties: {} } }),
      )
      .timeOut(),
    'a subscription': openedModern()
      .stdin(request(1, 'subscriptions/listen', MODERN_META))
      .timeOut()
      .finish(),
  },
});
