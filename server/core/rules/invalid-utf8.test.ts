import { answer, calling, greeted, json, line, opened, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const holding = (bytes, header?) => calling(header).stdout(line(answer('?')).replace('?', bytes));
const utf16 = (text) => text.replaceAll(/[^]/g, '$&\0');

testRule('invalid-utf8', {
  finds: {
    'a code page in a string': [
      holding('\udc90\udcb0', { command: 'python', args: [] }),
      { marked: '\udc90\udcb0', says: ['code page', 'reconfigure'] },
    ],
    'Shift_JIS whose second byte is a backslash': [holding('\udc95\\'), { cost: 'tools/call' }],
    'UTF-16': [
      greeted()
        .stdout(utf16(line(welcome())))
        .finish(),
      { says: 'UTF-16', cost: 'initialize' },
    ],
    'UTF-16 with its mark': [
      greeted()
        .stdout('\udcff\udcfe', utf16(`${json(welcome())}\r\n`))
        .finish(),
      { says: 'UTF-16' },
    ],
    'a character that was cut': [
      calling().stdout(line(answer('晴れ...')).replace('れ', '\udce3\udc82')),
      { says: 'not by bytes' },
    ],
  },
  allows: {
    'a character split between reads': calling().stdout(
      ...line(answer('?')).replace('?', '\udce6|\udc99\udcb4').split('|'),
    ),
    'a real U+FFFD': holding('\ufffd'),
  },
  leaves: { 'a log line in a code page': [opened().stdout('\udc8bN\udc93\udcae\n'), 'stray-text'] },
});
