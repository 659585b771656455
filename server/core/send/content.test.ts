import { expect, test } from 'vitest';
import { resultPieces } from './content.ts';

test.each([
  [
    { type: 'text', text: '晴れ' },
    { kind: 'text', text: '晴れ' },
  ],
  [
    { type: 'image', data: 'AA==', mimeType: 'image/png' },
    { kind: 'image', mimeType: 'image/png' },
  ],
  [{ type: 'image', data: 'AA==', mimeType: 'text/html' }, { kind: 'file' }],
  [{ type: 'image', data: 'AA==', mimeType: 'image/png,<b>' }, { kind: 'file' }],
  [
    { type: 'resource', resource: { uri: 'a://b', blob: 'AA==', mimeType: 'audio/wav' } },
    { kind: 'audio', label: 'a://b' },
  ],
  [
    { type: 'resource_link', uri: 'a://b' },
    { kind: 'link', uri: 'a://b' },
  ],
  ['not a block', { kind: 'json', value: 'not a block' }],
])('%j', (block, piece) => {
  expect(resultPieces({ content: [block] })).toMatchObject([piece]);
});

test("a prompt's messages carry their roles", () => {
  const messages = [{ role: 'user', content: { type: 'text', text: 'hi' } }];
  expect(resultPieces({ messages })).toEqual([{ kind: 'text', label: 'user', text: 'hi' }]);
});
