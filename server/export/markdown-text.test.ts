import { expect, test } from 'vitest';
import { codeBlock, codeSpan, prose } from './markdown-text.ts';

test('no run of backticks ends the code that holds it', () => {
  expect(codeSpan('a `` b')).toBe('``` a `` b ```');
  expect(codeBlock(['```', '\u001b[2J'])).toBe('````text\n```\n␛[2J\n````');
});

test('prose makes no markup, link or mention outside its code', () => {
  expect(prose('<img src=x> [a](b) *c* `<b>` @octocat #12 https://example.com/x\n# h')).toBe(
    '\\<img src=x\\> \\[a\\](b) \\*c\\* `<b>` `@octocat` `#12` `https://example.com/x`␊# h',
  );
});
