// Every other feature, at its usual size and at ten times that.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { STDIOSCOPE } from '../../support/paths.ts';
import { type Row, scalingRow } from '../row.ts';
import { ROW } from '../tab.ts';
import { echoed, healthy } from '../traffic.ts';
import { SERVER } from '../workbench.ts';
import { openIndexed } from './saved.ts';

const MESSAGES = { unit: 'messages', usual: 10_000 };
const CALLS = { unit: 'calls', usual: 500 };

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
  scalingRow({ name: 'locate-write', work: '`check`, locating', unit: 'stray lines', usual: 1000 }, (bench, count) => {
    return async () => {
      const run = await bench.time([STDIOSCOPE, 'check', '--json', '--', ...SERVER, String(count)], 1);
      assert.equal(JSON.parse(run.stdout).verdict.source.file, SERVER[1]);
      return run;
    };
  }),
];
