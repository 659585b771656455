import { json, line, listing, notification, result } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const reply = line(result(1, { tools: [{ name: 'forecast', inputSchema: { type: 'object' } }] }));
const cut = (at, intruder) => listing().stdout(reply.slice(0, at), intruder, reply.slice(at));
const everyCut = (intruder) =>
  Array.from({ length: reply.length - 2 }, (_, index) => [
    `${json(intruder)} at byte ${index + 1}`,
    [cut(index + 1, intruder), { cost: 'tools/list' }],
  ]);

testRule('interleaved-message', {
  finds: {
    ...Object.fromEntries(
      ['cache warmed\n', '{"level":30,"msg":"up"}\n', line(notification('notifications/tools/list_changed'))].flatMap(
        everyCut,
      ),
    ),
    'the intruder’s bytes': [cut(17, '処理中\n'), { marked: '処理中' }],
  },
  allows: {
    'a message written in two slow halves': listing().stdout(reply.slice(0, 30)).wait(900).stdout(reply.slice(30)),
  },
});
