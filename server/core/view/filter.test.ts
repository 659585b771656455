import { expect, test } from 'vitest';
import { formatTerm, parseFilter } from './filter.ts';

const brief = (text: string) =>
  parseFilter(text).terms.map(
    ({ key, values, isNegated }) => `${isNegated ? 'not ' : ''}${key} ${values.join(' or ')}`,
  );

test.each([
  ['', []],
  ['tokyo 天気', ['text tokyo', 'text 天気']],
  ['東京\u3000天気', ['text 東京', 'text 天気']],
  ['"two words" -ping', ['text two words', 'not text ping']],
  ['stream:stdin id:7 stream:stdout', ['stream stdin or stdout', 'id 7']],
  ['is:request is:unanswered', ['is request', 'is unanswered']],
  ['-method:ping -method:tools', ['not method ping', 'not method tools']],
  ['"id":7', ['text "id":7']],
  ['-32601', ['text -32601']],
  ['https://example.com', ['text https://example.com']],
  ['method:', []],
  [formatTerm('method', 'a b'), ['method a b']],
])('reads %j', (text, terms) => {
  expect(brief(text)).toEqual(terms);
});

test('says what a key takes, and filters by the rest', () => {
  expect(parseFilter('stream:out ping')).toEqual({
    terms: [{ key: 'text', values: ['ping'], isNegated: false }],
    problem: '`stream:` takes stdin, stdout, stderr',
  });
});
