import { existsSync, readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { MESSAGE, NODE_MODULES, Project } from './testing/traced-project.ts';
import { Trace } from './trace.ts';

const node = (...args: string[]) => [process.execPath, ...args];
const TSX = node(join(NODE_MODULES, 'tsx/dist/cli.mjs'));
const TSC = node(join(NODE_MODULES, 'typescript/bin/tsc'));
const REPLY = `process.stdout.write('${MESSAGE}\\n');`;

describe('ways to write', () => {
  test.each([
    `console.log('started')`,
    `console.info('%s', 'started')`,
    `process.stdout.write('started')`,
    `process.stdout.write(new TextEncoder().encode('started'))`,
    `process.stdout.write('c3RhcnRlZA==', 'base64')`,
    `writeSync(1, 'started')`,
    `fs.writeSync(process.stdout.fd, Buffer.from('not started yet'), 4, 7)`,
    `fs.writeSync(1, Buffer.from('not started yet'), { offset: 4, length: 7 })`,
    `fs.writevSync(1, [Buffer.from('star'), Buffer.from('ted')])`,
    `fs.appendFileSync(1, 'started')`,
    `await promisify(fs.write)(1, 'started')`,
    `await new Promise((done) => setTimeout(() => done(console.log('started'))))`,
  ])('%s', async (statement) => {
    const imports = `import fs, { writeSync } from 'node:fs'; import { promisify } from 'node:util';`;
    const project = new Project({ 'main.mjs': [imports, `${statement};`, REPLY] });
    expect(await project.locate(node('main.mjs'))).toMatchObject({ at: 'main.mjs:2', source: { package: undefined } });
  });

  test('text glued after a message', async () => {
    const project = new Project({ 'main.cjs': [`process.stdout.write('${MESSAGE}');`, `console.log('started');`] });
    expect((await project.locate(node('main.cjs'), /started$/m)).at).toBe('main.cjs:2');
  });

  test('a worker', async () => {
    const project = new Project({
      'main.cjs': `new (require('node:worker_threads').Worker)('./job.cjs');`,
      'job.cjs': ['', `console.log('started');`],
    });
    expect((await project.locate(node('main.cjs'))).at).toBe('job.cjs:2');
  });

  test('a script behind a link, with CRLF and a BOM', async () => {
    const project = new Project({ 'real/main.cjs': `\ufeff// 天気\r\nconsole.log('started');\r` });
    symlinkSync(project.path('real'), project.path('link'), 'junction');
    const { at, source } = await project.locate(node('link/main.cjs'));
    expect(at).toBe('real/main.cjs:2');
    expect(source?.snippet).toEqual({ firstLine: 1, lines: ['// 天気', `console.log('started');`] });
  });

  test('the line that prints captured output, not the helper that made it', async () => {
    const project = new Project({
      'main.cjs': [
        `const output = require('node:child_process').execFileSync(process.execPath, ['helper.cjs']);`,
        `process.stdout.write(output);`,
        REPLY,
      ],
      'helper.cjs': `console.log('started');`,
    });
    expect((await project.locate(node('main.cjs'))).at).toBe('main.cjs:2');
  });
});

describe('dependencies', () => {
  const lineOf = ({ file = '', line = 0 } = {}) => readFileSync(file, 'utf8').split('\n')[line - 1];

  test.each([
    ['main.cjs', node(), `require('dotenv').config();`],
    ['main.mjs', node(), `import dotenv from 'dotenv'; dotenv.config();`],
    ['main.mjs', node(), `import 'dotenv/config';`],
    ['main.mts', TSX, `import 'dotenv/config';`],
    ['main.cts', TSX, `import 'dotenv/config';`],
  ])('dotenv from %s, case %#', async (name, command, statement) => {
    const project = new Project({ [name]: ['// Settings', statement, REPLY] }).withPackages();
    const { source, from } = await project.locate([...command, name], /.+/, { DOTENV_CONFIG_QUIET: 'false' });
    expect({ package: source?.package, from }).toEqual({ package: 'dotenv', from: `${name}:2` });
    expect(lineOf(source)).toContain('console.log');
  });

  test('the import that loads the writer, however deep', async () => {
    const project = new Project({
      'main.mjs': [`import { parse } from 'dotenv';`, `import './settings.mjs';`],
      'settings.mjs': [`// import 'dotenv/config';`, `import 'node:fs';`, `import 'dotenv/config';`],
    }).withPackages();
    const { from } = await project.locate(node('main.mjs'), /.+/, { DOTENV_CONFIG_QUIET: 'false' });
    expect(from).toBe('settings.mjs:3');
  });

  test.each([
    ['pino', `const logger = require('pino')();`],
    ['pino', `const pino = require('pino'), logger = pino(pino.destination({ sync: false }));`],
    ['winston', `const w = require('winston'), logger = w.createLogger({ transports: new w.transports.Console() });`],
  ])('%s, case %#', async (name, setup) => {
    const project = new Project({ 'main.cjs': [setup, `logger.info('started');`] }).withPackages();
    expect(await project.locate(node('main.cjs'), /.+/)).toMatchObject({
      source: { package: name },
      from: 'main.cjs:2',
    });
  });

  test('a server that runs from a package is not its own dependency', async () => {
    const project = new Project({
      'node_modules/server/main.js': [`console.log('started');`, `require('@acme/noisy');`],
      'node_modules/@acme/noisy/index.js': `console.log('noise');`,
    });
    const command = node('node_modules/server/main');
    expect((await project.locate(command)).source).toMatchObject({ line: 1, package: undefined });
    expect(await project.locate(command, /noise/)).toMatchObject({
      source: { package: '@acme/noisy' },
      from: 'node_modules/server/main.js:2',
    });
  });
});

describe('TypeScript', () => {
  const SOURCE = ['interface City {', '  name: string;', '}', `const city: City = { name: '東京' };`];
  const WRITE = `console.log('started', city.name);`;

  async function compiled(options: object, lines = [...SOURCE, WRITE]): Promise<Project> {
    const compilerOptions = { rootDir: 'src', outDir: 'dist', module: 'nodenext', noCheck: true, ...options };
    const project = new Project({
      'package.json': '{ "type": "module" }',
      'tsconfig.json': JSON.stringify({ compilerOptions }),
      'src/index.ts': lines,
    }).withPackages();
    await project.run(TSC);
    return project;
  }

  test.each([{ sourceMap: true }, { inlineSourceMap: true, inlineSources: true }])(
    'compiled with %o',
    async (options) => {
      const { at, source } = await (await compiled(options)).locate(node('dist/index.js'));
      expect(at).toBe('src/index.ts:5');
      expect(source?.snippet).toEqual({ firstLine: 3, lines: [...SOURCE.slice(2), WRITE] });
    },
  );

  test('an import is followed back too', async () => {
    const project = await compiled({ sourceMap: true }, [...SOURCE, `import 'dotenv/config';`]);
    const { from } = await project.locate(node('dist/index.js'), /.+/, { DOTENV_CONFIG_QUIET: 'false' });
    expect(from).toBe('src/index.ts:5');
  });

  test.each([
    ['touched', [...SOURCE, WRITE], 'src/index.ts:5'],
    ['edited', ['// A new line', ...SOURCE, WRITE], 'dist/index.js:2'],
  ])('a source that was %s after the build', async (_, lines, expected) => {
    const project = await compiled({ sourceMap: true });
    project.write('src/index.ts', lines);
    utimesSync(project.path('dist/index.js'), 0, 0);
    expect((await project.locate(node('dist/index.js'))).at).toBe(expected);
  });

  test('a broken map leaves the built line', async () => {
    const project = new Project({ 'a.cjs': [`console.log('started');`, '//# sourceMappingURL=a.map'], 'a.map': '{' });
    expect((await project.locate(node('a.cjs'))).at).toBe('a.cjs:1');
  });

  test.each(['index.mts', 'index.cts'])('%s under tsx', async (name) => {
    const project = new Project({ [name]: [...SOURCE, WRITE] });
    expect((await project.locate([...TSX, name])).at).toBe(`${name}:5`);
  });
});

describe('no line is guessed', () => {
  test('for a child process, though the server writes the same text', async () => {
    const project = new Project({
      'main.cjs': [
        `require('node:child_process').execSync('echo started', { stdio: 'inherit' });`,
        `console.log('started');`,
      ],
    });
    expect(await project.locate(node('main.cjs'))).toMatchObject({
      source: undefined,
      note: expect.stringContaining('`echo` at main.cjs:1'),
    });
  });

  test('for a write with no caller', async () => {
    const project = new Project({ 'main.cjs': `setTimeout(console.log, 0, 'started');` });
    expect(await project.locate(node('main.cjs'))).toMatchObject({
      source: undefined,
      note: expect.stringContaining('passed as a callback'),
    });
  });
});

describe('the trace', () => {
  test("keeps the user's NODE_OPTIONS, from a folder with spaces", async () => {
    const project = new Project({ 'main.cjs': REPLY, 'setup.cjs': `console.log('started');` });
    for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, project.folder);
    onTestFinished(() => void vi.unstubAllEnvs());
    const { at, stdout } = await project.locate(node('main.cjs'), /^started/, { NODE_OPTIONS: '-r ./setup.cjs' });
    expect({ at, stdout }).toEqual({ at: 'setup.cjs:1', stdout: `started\n${MESSAGE}\n` });
  });

  test('is private, and is removed', () => {
    const trace = new Trace();
    if (process.platform !== 'win32') expect(statSync(trace.folder).mode & 0o777).toBe(0o700);
    trace.remove();
    expect(existsSync(trace.folder)).toBe(false);
  });
});
