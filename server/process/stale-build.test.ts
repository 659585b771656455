import { mkdirSync, realpathSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../store/testing/temporary-folder.ts';
import { shellLaunch } from './launch-spec.ts';
import { findStaleBuild } from './stale-build.ts';

/** Each file is `[second at which it was written, text]`. The first is launched. Gives the stale source. */
async function staleSource(files) {
  const cwd = realpathSync(temporaryFolder());
  for (const [name, [second, text = '']] of Object.entries(files)) {
    const file = join(cwd, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    utimesSync(file, 1e9 + second, 1e9 + second);
  }
  const event = await findStaleBuild(shellLaunch(['node', '--require', 'hook.js', Object.keys(files)[0]], { cwd }));
  return event && relative(cwd, event.source).replaceAll('\\', '/');
}

const mapped = (map) => ({
  'out/main.js': [0, '//# sourceMappingURL=main.js.map'],
  'out/main.js.map': [0, JSON.stringify({ version: 3, mappings: '', names: [], sources: ['../code/a.ts'], ...map })],
});

test.each([
  ['dist and src', { 'dist/index.js': [0], 'src/index.ts': [60] }, 'src/index.ts'],
  ['a file beside its source', { 'server.mjs': [0], 'server.mts': [60] }, 'server.mts'],
  [
    'a file that the entry imports',
    { 'build/index.js': [0, `import './a/b.js'`], 'build/a/b.js': [0], 'src/index.ts': [0], 'src/a/b.ts': [60] },
    'src/a/b.ts',
  ],
  [
    'a tsconfig with comments',
    {
      'bin/js/main.js': [0],
      'tsconfig.json': [0, '\ufeff{ // mine\n"compilerOptions": { "outDir": "bin/js", "rootDir": "code", } }'],
      'code/main.ts': [60],
    },
    'code/main.ts',
  ],
  ['a source map', { ...mapped({}), 'code/a.ts': [60] }, 'code/a.ts'],
  ['the text in a map', { ...mapped({ sourcesContent: ['old'] }), 'code/a.ts': [1, 'new'] }, 'code/a.ts'],
])('an edit is found through %s', async (_, files, source) => {
  expect(await staleSource(files)).toBe(source);
});

test.each([
  ['a fresh build', { 'dist/index.js': [60], 'src/index.ts': [0] }],
  ['a fresh clone', { 'dist/index.js': [0], 'src/index.ts': [1] }],
  ['an installed package', { 'node_modules/a/dist/index.js': [0], 'node_modules/a/src/index.ts': [60] }],
  ['a source that was saved unchanged', { ...mapped({ sourcesContent: ['a\n'] }), 'code/a.ts': [60, 'a\r\n'] }],
  [
    'an output that is not loaded',
    { 'dist/index.js': [90], 'dist/old.js': [0], 'src/index.ts': [0], 'src/old.ts': [60] },
  ],
  ['an incremental build', { 'dist/index.js': [0], 'src/index.ts': [60], 'tsconfig.tsbuildinfo': [70] }],
  ['plain JavaScript', { 'src/index.js': [0], 'package.json': [60] }],
])('%s is not stale', async (_, files) => {
  expect(await staleSource(files)).toBeUndefined();
});
