import { mkdirSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { shellLaunch } from '../../process/launch-spec.ts';
import { temporaryFolder } from '../../store/testing/temporary-folder.ts';
import { type Activity, Authorship } from './authorship.ts';
import { runBuild } from './build.ts';
import { buildFolderOf, projectOf } from './project.ts';
import { Rerunner, type RerunOptions } from './rerunner.ts';

const node = (script: string) => `"${process.execPath}" -e "${script}"`;

function projectWith(...names: string[]) {
  const root = realpathSync(temporaryFolder());
  let version = '';
  const write = (name: string) => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), (version += '.'));
  };
  names.forEach(write);
  return { root, write };
}

describe('the project of a launch', () => {
  test.each([
    [['node', 'app/dist/index.js'], 'app/dist/index.js'],
    [['node', '--import', './loader.js', 'app/dist/index.js', '--db', 'data.json'], 'app/dist/index.js'],
    [['node', 'app/dist/index.js', 'loader.js'], 'app/dist/index.js'],
    [['node', 'app/dist/unbuilt.js'], 'app/dist/unbuilt.js'],
    [['uv', '--directory', 'app', 'run', 'server.py'], 'app/server.py'],
    [['./app/target/debug/server', '--stdio'], 'app/target/debug/server'],
    [['npm', '--prefix=app', 'start'], undefined],
  ])('%j', (command, entry) => {
    const { root } = projectWith('app/package.json', 'app/dist/index.js', 'app/server.py', 'loader.js', 'data.json');
    expect(projectOf(shellLaunch(command, { cwd: root }))).toMatchObject({
      folders: [join(root, 'app')],
      entry: entry && join(root, entry),
    });
  });

  test("is found from a host's folder, where no build can run", () => {
    const { root } = projectWith('package.json', 'dist/index.js');
    const spec = shellLaunch(['node', join(root, 'dist/index.js')], { cwd: homedir() });
    expect([projectOf(spec).folders, buildFolderOf(spec)]).toEqual([[root], root]);
  });

  test('is never the whole home folder', () => {
    expect(() => projectOf(shellLaunch(['npx', 'some-server'], { cwd: homedir() }))).toThrow('--watch-path');
  });
});

describe('reruns', () => {
  function watching(
    names: string[],
    options: (project: ReturnType<typeof projectWith>) => Partial<RerunOptions> = () => ({}),
  ) {
    const project = projectWith('package.json', ...names);
    const causes: string[][] = [];
    const { replay, ...others } = options(project);
    const rerunner: Rerunner = new Rerunner({
      project: projectOf(shellLaunch(['node', names[0]], { cwd: project.root })),
      async replay(signal) {
        causes.push(rerunner.status.saved);
        await replay?.(signal);
      },
      stop: async () => {},
      isServing: () => false,
      onStatus() {},
      ...others,
    });
    onTestFinished(() => rerunner.close());
    /** Whatever else would cause a rerun has been seen by the time that this save's is over. */
    const save = async (name: string) => {
      const count = causes.length;
      project.write(name);
      await vi.waitUntil(() => causes.length > count && rerunner.status.phase === 'waiting', { timeout: 20_000 });
    };
    return { ...project, rerunner, causes, save };
  }

  test('follow a save, also through a rename or in a new folder, and nothing else', async () => {
    const { root, write, causes, save } = watching(['server.py']);
    [
      'server.log',
      'run.jsonl',
      '.server.py.swp',
      'node_modules/a/index.js',
      '.git/hook.sh',
      '__pycache__/a.py',
    ].forEach(write);
    await save('server.py');
    await save('lib/天気.py');
    write('server.py~');
    renameSync(join(root, 'server.py~'), join(root, 'server.py'));
    await vi.waitUntil(() => causes.length === 3, { timeout: 20_000 });
    expect(causes).toEqual([['server.py'], [join('lib', '天気.py')], ['server.py']]);
  });

  test("do not follow the build's output", async () => {
    const script = `for (const file of ['index.js', 'dist/a.ts', 'types.d.ts', 'manifest.json']) fs.appendFileSync(file, '.')`;
    const { causes, save } = watching(['index.js', 'index.ts', 'dist/a.ts'], ({ root }) => ({
      build: { command: node(script), cwd: root },
    }));
    await save('index.ts');
    await save('index.ts');
    expect(causes).toEqual([['index.ts'], ['index.ts']]);
  });

  test('do not follow what the server writes', async () => {
    const { write, causes, save } = watching(['index.js', 'state.json'], (project) => ({
      replay: async () => ['state.json', 'cache.js'].forEach(project.write),
      isServing: () => true,
    }));
    await save('index.js');
    write('state.json');
    await save('index.js');
    expect(causes).toEqual([['index.js'], ['index.js']]);
  });

  test('follow a data file while no server runs, unless our own report goes there', async () => {
    const { write, causes, save } = watching(['index.js', 'tools.json', 'report.json'], (project) => ({
      replay: async () => project.write('report.json'),
    }));
    await save('index.js');
    write('report.json');
    await save('tools.json');
    expect(causes).toEqual([['index.js'], ['tools.json']]);
  });

  test('come to an end when the server rewrites code', async () => {
    const { rerunner, causes } = watching(['index.js', 'stamp.js'], ({ write }) => ({
      replay: async () => write('stamp.js'),
    }));
    await rerunner.rerun();
    expect(causes).toEqual([[], ['stamp.js']]);
  });

  test('do not lose a save made during the build', async () => {
    const editsOnce = `if (!fs.existsSync('done')) { fs.writeFileSync('done', ''); fs.appendFileSync('index.ts', '.') }`;
    const { rerunner, causes } = watching(['index.js', 'index.ts'], ({ root }) => ({
      build: { command: node(editsOnce), cwd: root },
    }));
    await rerunner.rerun();
    expect(causes).toEqual([['index.ts']]);
  });

  test('do not wait for a server that hangs', async () => {
    const { rerunner, causes, write } = watching(['index.js', 'lib.js'], () => ({
      replay: (signal) => new Promise((resolve) => signal.addEventListener('abort', () => resolve())),
    }));
    void rerunner.rerun();
    for (const count of [1, 2, 3]) {
      await vi.waitUntil(() => causes.length === count, { timeout: 20_000 });
      write('index.js');
    }
    await vi.waitUntil(() => causes.length === 4, { timeout: 20_000 });
    expect(causes.at(-1)).toEqual(['index.js']);
  });
});

describe('a file that changes in every rerun', () => {
  const authors = (name: string, activity: Activity) => {
    const authorship = new Authorship({ folders: ['/app'], entry: '/app/main.py', files: ['/app/main.py'] });
    return [1, 2, 3, 4, 5, 6, 6, 7].map((rerun) =>
      authorship.authorOf({ file: `/app/${name}`, kind: 'modified' }, activity, rerun),
    );
  };

  test.each(['main.py', 'tools.ts'])("is the user's if it is %s, as with auto-save", (name) => {
    expect(new Set(authors(name, 'starting'))).toEqual(new Set(['user']));
  });

  test('otherwise gets a last rerun after a pause, and then no more', () => {
    expect(authors('tools.py', 'settling').slice(4)).toEqual(['user', 'doubtful', 'doubtful', 'ours']);
  });
});

test('a failed build gives its ending and the end of its output, as plain text', async () => {
  const script = `console.log('x'.repeat(1e5)); console.log('\\u001b[31mエラー'); process.exitCode = 2`;
  const failure = await runBuild(node(script), temporaryFolder());
  expect(failure).toMatchObject({ ending: 'exited with code 2', output: expect.stringMatching(/^…x+\nエラー$/) });
  expect(await runBuild(node(''), temporaryFolder())).toBeUndefined();
});
