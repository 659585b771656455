// Every other feature, at its usual size and at ten times that.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { STDIOSCOPE } from '../../support/paths.ts';
import { type Row, scalingRow } from '../row.ts';
import { ROW } from '../tab.ts';
import { echoed, healthy } from '../traffic.ts';
import { program, SERVER } from '../workbench.ts';
import { openIndexed } from './saved.ts';

const MESSAGES = { unit: 'messages', usual: 10_000 };
const CALLS = { unit: 'calls', usual: 500 };
const STRAY_LINES = { unit: 'stray lines', usual: 1000 };

function exportRow(format: string, ending: string): Row {
  return scalingRow({ name: `export-${format}`, work: `Export as ${format}`, ...MESSAGES }, async (bench, size) => {
    const file = await bench.capture(healthy, size);
    return async () => {
      const run = await bench.time([STDIOSCOPE, 'export', file, '-o', `shared.${ending}`]);
      assert(statSync(bench.sandbox.path(`shared.${ending}`)).size > 0);
      return run;
    };
  });
}

export const featureRows: Row[] = [
  exportRow('capture', 'jsonl'),
  exportRow('html', 'html'),
  exportRow('markdown', 'md'),
  scalingRow({ name: 'share-preview', work: 'The Share preview', ...MESSAGES }, async (bench, size) => {
    const file = await bench.capture(healthy, size);
    return async () => {
      const tab = await openIndexed(bench, file);
      const share = tab.page.getByRole('button', { name: 'Share' });
      return tab.respond(() => share.click(), '[aria-label="What will leave"]', /initialize/);
    };
  }),
  scalingRow({ name: 'share-open', work: 'A shared page, to its first rows', ...MESSAGES }, async (bench, size) => {
    const shared = bench.inputs.path(`shared-${size}.html`);
    await bench.time([STDIOSCOPE, 'export', await bench.capture(healthy, size), '-o', shared]);
    return async () => {
      const tab = await bench.newTab();
      const started = Date.now();
      await tab.goTo(pathToFileURL(shared).href);
      return { ms: (await tab.shown(ROW, /initialize/)).at - started };
    };
  }),
  scalingRow({ name: 'replay-command', work: '`replay --all`, with its comparison', ...CALLS }, async (bench, size) => {
    const file = await bench.capture(echoed, size);
    return () => bench.time([STDIOSCOPE, 'replay', '--all', file, '--', ...SERVER]);
  }),
  scalingRow(
    { name: 'replay-page', work: 'Replaying every request in the page, to the comparison', ...CALLS },
    async (bench, size) => {
      const file = await bench.capture(echoed, size);
      return async () => {
        bench.sandbox.write('server.js', `import(${JSON.stringify(pathToFileURL(program('server.js')))})`);
        const tab = await openIndexed(bench, file);
        const { page } = tab;
        await page.getByRole('button', { name: 'Replay', exact: true }).click();
        await page.getByRole('menu').getByText('Replay every request').click();
        await page.getByRole('dialog').getByRole('button', { name: 'Run' }).click();
        const replay = page
          .getByRole('dialog', { name: 'Replay every request?' })
          .getByRole('button', { name: 'Replay' });
        return tab.respond(() => replay.click(), '[aria-label="Comparison"]', /replies changed/);
      };
    },
  ),
  scalingRow({ name: 'compare-command', work: '`compare`', ...MESSAGES }, async (bench, size) => {
    const files = [await bench.capture(healthy, size), await bench.capture(echoed, size / 2)];
    return () => bench.time([STDIOSCOPE, 'compare', ...files]);
  }),
  scalingRow(
    { name: 'locate-page', work: 'Command to the line of code in the page', ...STRAY_LINES },
    (bench, count) => async () => {
      const tab = await bench.newTab();
      const started = Date.now();
      await tab.goTo((await bench.sandbox.serve(['--', ...SERVER, String(count)])).url);
      return { ms: (await tab.shown('main', /Written at/)).at - started };
    },
  ),
  scalingRow({ name: 'locate-command', work: '`check`, locating', ...STRAY_LINES }, (bench, count) => {
    return async () => {
      const run = await bench.time([STDIOSCOPE, 'check', '--json', '--', ...SERVER, String(count)], 1);
      assert.equal(JSON.parse(run.stdout).verdict.source.file, SERVER[1]);
      return run;
    };
  }),
];
