import { expect, test } from 'vitest';
import { embed, extract, isHtml } from './embedded.ts';

const page = '<!doctype html><body><script>"</body>"</script></body>';
const capture = new TextEncoder().encode('{"text":"</script>東京"}\n');

test('a capture comes back out of the page, and adds no markup to it', () => {
  const html = embed(page, capture);
  expect(extract(html)).toEqual(capture);
  expect(html.match(/<\/script>/g)).toHaveLength(2);
});

test('another page, and a page cut short, are refused with the cause', () => {
  expect(() => extract(page)).toThrow('holds no capture');
  expect(() => extract(embed(page, capture).slice(0, -20))).toThrow('cut short');
});

test('HTML is told from a capture, also after a BOM', () => {
  expect(isHtml(new TextEncoder().encode(`\ufeff\r\n${page}`))).toBe(true);
  expect(isHtml(capture)).toBe(false);
});
