// Installs the package as a stranger would, outside the checkout, and uses each part that has files of its own.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { REPOSITORY } from '../support/paths.ts';
import { Sandbox } from '../support/sandbox.ts';
import { expect, test } from '../support/test.ts';
import { bundledPackages, Installer } from './installer.ts';

const MAX_INSTALLED_BYTES = 30e6;
const GIT_URL = `git+${pathToFileURL(REPOSITORY).href}`;

const SERVER = `
process.stdout.write('started');
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, params } = JSON.parse(line);
  const result = { protocolVersion: params?.protocolVersion, capabilities: {}, serverInfo: { name: 'a', version: '1' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
});`;

const WAYS: Record<string, (installer: Installer) => Promise<unknown>> = {
  'a tarball': async (installer) => installer.install(await installer.pack()),
  'a git URL': (installer) => installer.install('--install-links', GIT_URL),
};

for (const [way, install] of Object.entries(WAYS)) {
  test.describe(`installed from ${way}`, () => {
    test.describe.configure({ mode: 'serial' });
    let installer: Installer;

    test.beforeAll(async () => {
      test.setTimeout(600_000);
      installer = new Installer(new Sandbox());
      expect(await install(installer)).toMatchObject({ status: 0 });
    });
    test.afterAll(() => installer.dispose());
    test.beforeEach(({ sandbox }) => {
      sandbox.command = installer.command;
    });

    test('it is small, and holds only what runs', () => {
      const names = readdirSync(installer.folder, { recursive: true, encoding: 'utf8' });
      const bytes = names.reduce((sum, name) => sum + statSync(join(installer.folder, name)).size, 0);
      expect(bytes).toBeLessThan(MAX_INSTALLED_BYTES);
      expect(names.filter((name) => !/^(dist\b|package\.json$|LICENSE$|[A-Z]+\.md$)/.test(name))).toEqual([]);
      expect(names.filter((name) => /\.(ts|map)$/.test(name))).toEqual([]);
    });

    test('it carries the licence of each library inside it', () => {
      const { devDependencies, inlinedDependencies } = JSON.parse(
        readFileSync(join(installer.folder, 'package.json'), 'utf8'),
      );
      const bundled = bundledPackages(installer.folder);
      expect(
        bundled.filter(({ licence }) => !/^(MIT|ISC|BSD-[23]-Clause|Apache-2\.0|BlueOak-1\.0\.0)$/.test(licence)),
      ).toEqual([]);
      const names = new Set(bundled.map(({ name }) => name));
      expect(Object.keys(devDependencies).filter((name) => names.has(name))).toEqual(inlinedDependencies);
      expect(existsSync(join(installer.folder, 'dist/node_modules/dotenv/LICENSE'))).toBe(true);
    });

    test('the page launches a server', async ({ sandbox, page, openPage }) => {
      await openPage([process.execPath, sandbox.write('server.cjs', SERVER)]);
      await expect(page.getByRole('row', { name: 'started{"jsonrpc"' })).toBeVisible();
    });

    test('the demo runs, with the dependency that it blames', async ({ page, openPage }) => {
      await openPage(['demo']);
      await page.getByRole('button', { name: 'A dependency that prints' }).click();
      await expect(page.getByRole('row', { name: 'injected env' })).toBeVisible();
    });

    test('check locates a write, and its export opens offline', async ({ sandbox, page }) => {
      const file = sandbox.write('server.cjs', SERVER);
      const { report } = await sandbox.check(['--', process.execPath, file]);
      expect(report.verdict).toMatchObject({ rule: 'glued-text', source: { file, line: 2 } });

      expect(await sandbox.run(['export', report.capture, '-o', 'shared.html'])).toMatchObject({ status: 0 });
      await page.goto(pathToFileURL(sandbox.path('shared.html')).href);
      await expect(page.getByRole('row', { name: 'started{"jsonrpc"' })).toBeVisible();
    });

    test('the tap forwards and records', async ({ sandbox }) => {
      const input = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n';
      const { stdout } = await sandbox.run(['tap', '--', process.execPath, sandbox.write('server.cjs', SERVER)], {
        input,
      });
      expect(stdout).toMatch(/^started\{"jsonrpc"/);
      expect((await sandbox.check(sandbox.captures())).report.verdict.rule).toBe('glued-text');
    });
  });
}

test('a global install from git without --install-links says what to add', async ({ sandbox }) => {
  test.setTimeout(600_000);
  const { status, stderr } = await new Installer(sandbox).install(GIT_URL);
  expect([status, stderr]).toEqual([1, expect.stringContaining('--install-links')]);
});
