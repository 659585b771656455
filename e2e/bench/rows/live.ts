// The page on a running server.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { recorded } from '../../support/recorded.ts';
import { medianOf } from '../median.ts';
import type { Row, Sample, Target } from '../row.ts';
import { ROW, type Tab } from '../tab.ts';
import { program, SERVER, type Workbench } from '../workbench.ts';

const BURST = 50_000;
const STALLED_BURST = 200_000;
const SINGLE_LINES = 25;
/** Long enough for the page to have finished loading, or drawing the line before. */
const REST_MS = { afterLoad: 500, betweenLines: 70 };

/** Starts something that shows the server in a page, with a tool called if one is given. Returns its link. */
type Viewer = (bench: Workbench, call?: string) => Promise<string>;

const stdioscope: Viewer = async ({ sandbox }, call) =>
  (await sandbox.serve([...(call ? ['--call', call] : []), '--', ...SERVER])).url;

const barePage: Viewer = async ({ sandbox }, call = '') =>
  (await sandbox.spawn([process.execPath, program('bare-page.js'), call]).waitFor(/http:\S+/))[0];

function liveRow(
  name: string,
  work: string,
  target: Target,
  measure: (bench: Workbench, viewer: Viewer) => Promise<Sample>,
): Row {
  return {
    name,
    work,
    baseline: 'a bare page',
    target,
    prepare: (bench) => ({ product: () => measure(bench, stdioscope), baseline: () => measure(bench, barePage) }),
  };
}

async function watchBursts(bench: Workbench, viewer: Viewer, count: number): Promise<Tab> {
  const tab = await bench.newTab();
  await tab.goTo(await viewer(bench, `bursts={"count":${count}}`));
  await tab.shown(ROW, /^/);
  await sleep(REST_MS.afterLoad);
  await tab.takeLongestTaskMs();
  return tab;
}

/** The time from the first byte of a burst to its last line on screen. */
async function timeBurst(bench: Workbench, tab: Tab, burst: number): Promise<number> {
  const sighting = tab.shown(ROW, new RegExp(`burst ${burst} began (\\d+)`));
  bench.sandbox.write('go', '');
  const { at, match } = await sighting;
  return at - Number(match[1]);
}

/** How long the server itself takes over a burst, beside a tab that is either frozen or well. */
async function timeServer(bench: Workbench, isFrozen: boolean): Promise<Sample> {
  const tab = await watchBursts(bench, stdioscope, STALLED_BURST);
  const devTools = await tab.page.context().newCDPSession(tab.page);
  if (isFrozen) await devTools.send('Debugger.enable').then(() => devTools.send('Debugger.pause'));
  bench.sandbox.write('go', '');
  await expect(() => expect(bench.sandbox.read('took-ms')).not.toBe('')).toPass({ timeout: 60_000 });
  return { ms: Number(bench.sandbox.read('took-ms')) };
}

export const liveRows: Row[] = [
  liveRow('live-start', 'Command to the first reply on the page', { ms: 500 }, async (bench, viewer) => {
    const tab = await bench.newTab();
    const started = Date.now();
    await tab.goTo(await viewer(bench));
    return { ms: (await tab.shown(ROW, /"result"|"protocolVersion"/)).at - started };
  }),
  liveRow(
    'live-burst',
    '50,000 notifications, to the last on screen, all kept',
    { ms: 1000, longestTaskMs: 100 },
    async (bench, viewer) => {
      const tab = await watchBursts(bench, viewer, BURST);
      const ms = await timeBurst(bench, tab, 1);
      const longestTaskMs = await tab.takeLongestTaskMs();
      if (viewer === stdioscope) {
        const stdout = recorded(bench.sandbox.captures()[0]).bytes('stdout').toString();
        assert.equal(stdout.match(/notifications\/message/g)?.length, BURST, 'notifications recorded');
        assert(Number(await tab.page.getByRole('grid').getAttribute('aria-rowcount')) > BURST, 'rows in the page');
      }
      return { ms, longestTaskMs };
    },
  ),
  liveRow('live-latency', 'A line written, to its row on screen', { ms: 50 }, async (bench, viewer) => {
    const tab = await watchBursts(bench, viewer, 1);
    return medianOf(SINGLE_LINES, async (burst) => {
      await sleep(REST_MS.betweenLines);
      return timeBurst(bench, tab, burst);
    });
  }),
  {
    name: 'live-frozen',
    work: "The server's time for 200,000 notifications, with the tab frozen",
    baseline: 'a working tab',
    target: { ratio: 1.1 },
    prepare: (bench) => ({ product: () => timeServer(bench, true), baseline: () => timeServer(bench, false) }),
  },
];
