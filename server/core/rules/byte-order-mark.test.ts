import { answer, calling, greeted, initialize, story, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('byte-order-mark', {
  finds: {
    'a mark before the first reply': [
      greeted().stdout('\ufeff', welcome()),
      { offset: 0, length: 3, cost: 'initialize' },
    ],
    'any number of marks': [greeted().stdout('\ufeff'.repeat(50_000), welcome()), { length: 150_000 }],
    'the fix for .NET': [
      greeted({ command: 'dotnet', args: [] }).stdout('\ufeff', welcome()),
      { says: 'new UTF8Encoding(false)' },
    ],
    'a mark from the client': [
      story().stdin('\ufeff', initialize()).timeOut(),
      { id: 'byte-order-mark:stdin', cost: 'initialize' },
    ],
  },
  allows: { 'a mark inside a string': calling().stdout(answer('\ufeffid,name')) },
});
