// The page on a saved capture.
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Measure, type Row, type Sample, scalingRow, type Target } from '../row.ts';
import { ROW, type Tab } from '../tab.ts';
import { healthy, largeReply } from '../traffic.ts';
import type { Workbench } from '../workbench.ts';

const MILLION = 1e6;
const SMALL = 1000;
const WHEEL_TURNS = 30;

type TabMeasure = (tab: Tab, messages: number) => Promise<Sample>;

async function open(bench: Workbench, file: string): Promise<{ tab: Tab; ms: number }> {
  const tab = await bench.newTab();
  const started = Date.now();
  await tab.goTo((await bench.sandbox.serve(['open', file])).url);
  return { tab, ms: (await tab.shown(ROW, /initialize/)).at - started };
}

export async function openIndexed(bench: Workbench, file: string): Promise<Tab> {
  const { tab } = await open(bench, file);
  await tab.page.getByText('Indexing').waitFor({ state: 'hidden', timeout: 120_000 });
  return tab;
}

function millionRow(
  name: string,
  work: string,
  target: Target,
  measure: (bench: Workbench, file: string, messages: number) => Promise<Sample>,
): Row {
  const of = async (bench: Workbench, messages: number): Promise<Measure> => {
    const file = await bench.capture(healthy, messages);
    return () => measure(bench, file, messages);
  };
  return {
    name,
    work: `1M messages: ${work}`,
    baseline: '1,000 messages',
    target,
    prepare: async (bench) => ({ product: await of(bench, MILLION), baseline: await of(bench, SMALL) }),
  };
}

function indexedRow(name: string, work: string, target: Target, measure: TabMeasure): Row {
  return millionRow(name, work, target, async (bench, file, messages) =>
    measure(await openIndexed(bench, file), messages),
  );
}

/** Times a filter whose only matches are at the very end. */
function filter(textFor: (lastId: number) => string): TabMeasure {
  return (tab, messages) =>
    tab.respond(
      () => tab.page.getByLabel('Filter', { exact: true }).fill(textFor(messages / 2)),
      ROW,
      new RegExp(`#${messages / 2}\\D`),
    );
}

const scrollToEnd: TabMeasure = async (tab) => {
  const timeline = tab.page.getByRole('grid');
  await timeline.hover();
  await tab.takeLongestTaskMs();
  for (let turn = 0; turn < WHEEL_TURNS; turn++) await tab.page.mouse.wheel(0, 600);
  const started = Date.now();
  await timeline.evaluate((element) => element.scrollTo({ top: element.scrollHeight }));
  const { at } = await tab.shown(ROW, /[Ee]xit/);
  return { ms: at - started, longestTaskMs: await tab.takeLongestTaskMs() };
};

function messageRow(megabytes: number, ms: number): Row {
  const of = async (bench: Workbench, bytes: number): Promise<Measure> => {
    const file = await bench.capture(largeReply, bytes);
    return async () => {
      const tab = await openIndexed(bench, file);
      const reply = tab.page.getByRole('row').filter({ hasText: '"content"' });
      return tab.respond(() => reply.click(), '[role=tabpanel]', /"content": \[/);
    };
  };
  return {
    name: `saved-${megabytes}mb`,
    work: `Opening a message of ${megabytes} MB`,
    baseline: '1 kB',
    target: { ms, longestTaskMs: 100 },
    prepare: async (bench) => ({ product: await of(bench, megabytes * 1e6), baseline: await of(bench, 1000) }),
  };
}

export const savedRows: Row[] = [
  millionRow('saved-open', 'command to the first rows', { ms: 1000 }, async (bench, file, messages) => {
    const { tab, ms } = await open(bench, file);
    if (messages === MILLION) assert(await tab.page.getByText('Indexing').isVisible(), 'progress is shown');
    return { ms };
  }),
  millionRow('saved-beside', 'opening another capture while they index', { ms: 500 }, async (bench, file) => {
    const { tab } = await open(bench, file);
    await tab.page.evaluate(() => (location.hash = ''));
    const other = await bench.capture(largeReply, 1000);
    return tab.respond(() => tab.page.locator('input[type=file]').setInputFiles(other), ROW, /"content"/);
  }),
  indexedRow(
    'saved-filter',
    'a filter by id',
    { ms: 1500 },
    filter((id) => `id:${id}`),
  ),
  indexedRow(
    'saved-search',
    'a search for Japanese text',
    { ms: 1500 },
    filter((id) => `です。 (${id + 1})`),
  ),
  indexedRow('saved-scroll', 'scrolling, then a jump to the last row', { ms: 250, longestTaskMs: 100 }, scrollToEnd),
  messageRow(5, 250),
  messageRow(50, 1000),
  scalingRow(
    { name: 'saved-list', work: 'Command to the list', unit: 'captures', usual: 1000 },
    async (bench, count) => {
      const file = await bench.capture(healthy, 20);
      const home = bench.inputs.path(`library-${count}`);
      mkdirSync(join(home, 'captures'), { recursive: true });
      for (let index = 0; index < count; index++)
        copyFileSync(file, join(home, 'captures', `20260101T000000-${index}-1.jsonl`));
      return async () => {
        const tab = await bench.newTab();
        const started = Date.now();
        await tab.goTo((await bench.sandbox.serve([], { env: { STDIOSCOPE_HOME: home } })).url);
        return { ms: (await tab.shown('body', new RegExp(`${count.toLocaleString('en')} captures`))).at - started };
      };
    },
  ),
];
