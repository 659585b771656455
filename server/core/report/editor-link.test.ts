import { expect, test } from 'vitest';
import { editorLink } from './editor-link.ts';

test.each([
  ['/srv/my 天気/a#1?.ts', 'vscode://file/srv/my%20%E5%A4%A9%E6%B0%97/a%231%3F.ts:3:7'],
  [String.raw`C:\weather\index.js`, 'vscode://file/C:/weather/index.js:3:7'],
])('links to %s', (file, link) => {
  expect(editorLink({ file, line: 3, column: 7 })).toBe(link);
});

test.each([
  String.raw`\\host\share\a.js`,
  String.raw`\??\UNC\host\a.js`,
  '//host/share/a.js',
  '/a/..//host/a.js',
  '/a/b.code-workspace',
  '/a/\u001b]8;;b.js',
  '/a/\ud800.js',
  '~/weather/a.js',
  'javascript:void 0',
])('gives no link to %j', (file) => {
  expect(editorLink({ file, line: 1 })).toBeUndefined();
});
