import { answer, calling, json } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const cutAt = (length) => calling().stdout(json(answer()).slice(0, length));

testRule('truncated-message', {
  finds: {
    'a cut at exit': [cutAt(40).exit(), { length: 40, cost: 'tools/call', says: 'process.exitCode' }],
    'a cut within the first key': [cutAt(4).exit()],
    'a cut within a character': [cutAt(json(answer()).indexOf('晴')).stdout('\udce6').exit()],
    'half a reply that never ends': [cutAt(40).timeOut().finish(), { cost: 'tools/call' }],
  },
  allows: {
    'a message still arriving': cutAt(40).wait(1000),
    'a cut by our own signal': cutAt(40).event('signal', { signal: 'SIGKILL' }).exit(null, 'SIGKILL'),
  },
  leaves: { 'a cut by a crash': [cutAt(40).exit(null, 'SIGSEGV'), 'crashed'] },
});
