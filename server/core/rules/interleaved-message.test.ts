import { json, line, listing, notification, result, withHeader } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const reply = line(result(1, { tools: [{ name: 'forecast', inputSchema: { type: 'object' } }] }));
const sdkReply = line({ result: { tools: [] }, jsonrpc: '2.0', id: 1 });
const changed = notification('notifications/tools/list_changed');
const cut = (at, intruder, text = reply) => listing().stdout(text.slice(0, at), intruder, text.slice(at));
const everyCut = (intruder) =>
  Array.from({ length: reply.length - 2 }, (_, index) => [
    `${json(intruder)} at byte ${index + 1}`,
    [cut(index + 1, intruder), { cost: 'tools/list' }],
  ]);

testRule('interleaved-message', {
  finds: {
    ...Object.fromEntries(
      ['cache warmed\n', '完了しました。\n', '{"level":30,"msg":"up"}\n', line(changed), withHeader(changed)].flatMap(
        everyCut,
      ),
    ),
    'the intruder’s bytes': [cut(17, '処理中\n'), { marked: '処理中' }],
    'a message inside one whose `jsonrpc` comes last': [cut(15, line(changed), sdkReply), { cost: 'tools/list' }],
    'an escape between two tokens': [cut(17, '\u001b[2K'), { marked: '\u001b[2K' }],
  },
  allows: {
    'a message written in two slow halves': listing().stdout(reply.slice(0, 30)).wait(900).stdout(reply.slice(30)),
  },
});
