import { opened, request } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const killedAfter = (milliseconds) =>
  opened().closeStdin().wait(milliseconds).event('signal', { signal: 'SIGTERM' }).exit(null, 'SIGTERM');

testRule('ignores-eof', {
  finds: { 'a server that had to be killed': [killedAfter(2000), { severity: 'warning' }] },
  allows: {
    'a client that kills at once': killedAfter(0),
    'a server that waits for a reply': opened()
      .closeStdin()
      .stdout(request(1, 'ping'))
      .wait(2000)
      .event('signal', { signal: 'SIGTERM' })
      .exit(143),
  },
});
