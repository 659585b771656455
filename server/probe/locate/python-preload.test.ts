import { describe, expect, test } from 'vitest';
import which from 'which';
import { MESSAGE, Project } from './testing/traced-project.ts';

const PYTHON = which.sync('python3', { nothrow: true }) ?? 'python';
const IMPORTS = 'import io, logging, os, pprint, subprocess, sys';
const REPLY = `os.write(1, b'${MESSAGE}\\n')`;
const BUFFERED = { PYTHONUNBUFFERED: '' };

describe.each([[[]], [['-u']]])('ways to write, with flags %j', (flags) => {
  test.each([
    ['', `print("started", 1)`],
    ['', `print("started", end="", flush=True)`],
    ['', `sys.stdout.writelines(["star", "ted\\n"])`],
    ['', `sys.stdout.buffer.write(b"started\\n")`],
    ['', `os.write(1, b"started")`],
    ['logging.basicConfig(stream=sys.stdout, format="%(message)s")', `logging.warning("started")`],
    ['sys.stdout.reconfigure(encoding="cp932", newline="\\r\\n")', `print("started 天気")`],
    ['sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")', `print("started 天気")`],
    ['sys.stdout = os.fdopen(sys.stdout.fileno(), "w", 1, closefd=False)', `print("started")`],
  ])('%s %s', async (setup, statement) => {
    const project = new Project({ 'main.py': [IMPORTS, setup, statement, 'sys.stdout.flush()', REPLY] });
    expect((await project.locate([PYTHON, ...flags, 'main.py'], /^started[^{\r\n]*/m, BUFFERED)).at).toBe('main.py:3');
  });
});

test('buffering stays as it is', async () => {
  const project = new Project({ 'main.py': [IMPORTS, 'print("not", "started")', 'print("started")', REPLY] });
  const { at, stdout } = await project.locate([PYTHON, 'main.py'], /^started/m, BUFFERED);
  expect(at).toBe('main.py:3');
  expect(stdout.split(/\r?\n/)).toEqual([MESSAGE, 'not started', 'started', '']);
});

test('a blank line is not taken for the end of another', async () => {
  const project = new Project({ 'main.py': ['print("started")', 'print()'] });
  expect((await project.locate([PYTHON, 'main.py'], /(?<=\n)\r?\n/)).at).toBe('main.py:2');
});

test('streams keep their type', async () => {
  const project = new Project({ 'main.py': [IMPORTS, 'print("started", isinstance(sys.stdout, io.TextIOWrapper))'] });
  expect((await project.locate([PYTHON, 'main.py'])).stdout).toMatch(/^started True/);
});

test('a dependency in a virtual environment', async () => {
  const project = new Project({ 'main.py': ['# Settings', 'import noisy'] });
  await project.run([PYTHON, '-m', 'venv', '--without-pip', '.venv']);
  const python = project.path(process.platform === 'win32' ? '.venv/Scripts/python.exe' : '.venv/bin/python');
  const packages = await project.run([
    python,
    '-Xutf8',
    '-c',
    'import os, sysconfig; print(os.path.relpath(sysconfig.get_path("purelib")))',
  ]);
  project.write(`${packages.toString().trim()}/noisy/__init__.py`, 'print("started")');
  expect(await project.locate([python, 'main.py'])).toMatchObject({
    source: { package: 'noisy', line: 1 },
    from: 'main.py:2',
  });
});

test("the user's PYTHONPATH and sitecustomize still work", async () => {
  const project = new Project({
    'main.py': ['import sitecustomize', 'print(sitecustomize.WORD)'],
    'lib/sitecustomize.py': 'WORD = "started"',
  });
  expect((await project.locate([PYTHON, 'main.py'], /^started/, { PYTHONPATH: 'lib' })).at).toBe('main.py:2');
});

describe('no line is guessed', () => {
  test.each([`os.system("echo started")`, `subprocess.run("echo started", shell=True)`])(
    'for %s',
    async (statement) => {
      const project = new Project({ 'main.py': [IMPORTS, statement, REPLY] });
      expect(await project.locate([PYTHON, 'main.py'])).toMatchObject({
        source: undefined,
        note: expect.stringContaining('at main.py:2'),
      });
    },
  );

  test('for an isolated interpreter', async () => {
    const project = new Project({ 'main.py': 'print("started")' });
    expect(await project.locate([PYTHON, '-I', 'main.py'])).toMatchObject({
      source: undefined,
      note: expect.stringContaining('`-I`'),
    });
  });
});
