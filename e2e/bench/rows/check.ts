import assert from 'node:assert/strict';
import { demoFile, STDIOSCOPE } from '../../support/paths.ts';
import type { Measure, Row } from '../row.ts';
import { healthy, polluted, type Traffic, unanswered } from '../traffic.ts';
import { program, type Workbench } from '../workbench.ts';

const GLUED_DEMO = [process.execPath, demoFile('glued')];

const INITIALIZE = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'bench', version: '1.0.0' } },
};

/** Times `check` on a capture, which must give exactly these findings. */
function check(bench: Workbench, file: string, expected: { rule: string; count: number }[]): Measure {
  return async () => {
    const run = await bench.time([STDIOSCOPE, 'check', '--json', file], expected.length === 0 ? 0 : 1);
    const { findings } = JSON.parse(run.stdout) as { findings: typeof expected };
    assert.deepEqual(
      findings.map(({ rule, count }) => ({ rule, count })),
      expected,
    );
    return run;
  };
}

function faultRow(name: string, work: string, rule: string, count: number, traffic: Traffic): Row {
  return {
    name,
    work: `${work}, as one finding`,
    baseline: 'as many healthy messages',
    target: { ratio: 1.25, peakMb: 250 },
    prepare: async (bench) => ({
      product: check(bench, await bench.capture(traffic, count), [{ rule, count }]),
      baseline: check(bench, await bench.capture(healthy, count), []),
    }),
  };
}

export const checkRows: Row[] = [
  {
    name: 'check-million',
    work: 'A capture of 1M messages, all rules',
    baseline: 'parsing only',
    target: { ratio: 2, peakMb: 250 },
    async prepare(bench) {
      const file = await bench.capture(healthy, 1e6);
      return { product: check(bench, file, []), baseline: () => bench.time([program('parse.js'), file]) };
    },
  },
  {
    name: 'check-glued',
    work: 'The glued demo, to the verdict',
    baseline: "the server's own start",
    target: { extraMs: 500 },
    prepare: (bench) => ({
      async product() {
        const started = performance.now();
        await bench.sandbox.start(['check', '--', ...GLUED_DEMO]).waitFor(/glued-text/);
        return { ms: performance.now() - started };
      },
      async baseline() {
        const started = performance.now();
        const server = bench.sandbox.spawn(GLUED_DEMO);
        server.process.stdin.write(`${JSON.stringify(INITIALIZE)}\n`);
        await server.waitFor(/"result"/);
        return { ms: performance.now() - started };
      },
    }),
  },
  faultRow('check-polluted', '1M polluted lines', 'stray-text', 1e6, polluted),
  faultRow('check-unanswered', '100,000 open requests', 'unanswered-request', 1e5, unanswered),
];
