import assert from 'node:assert/strict';
import { once } from 'node:events';
import { STDIOSCOPE } from '../../support/paths.ts';
import { medianOf } from '../median.ts';
import { type Row, type Sample, scalingRow, type Target } from '../row.ts';
import { program, SERVER, type Workbench } from '../workbench.ts';

const RELAY = [program('relay.js')];
const TAP = [STDIOSCOPE, 'tap', '--'];
const SHIELD = [STDIOSCOPE, 'tap', '--shield', '--'];
const STARTS = 9;
const ROUND_TRIPS = 3000;

type ShimMeasure = (bench: Workbench, shim: string[]) => Promise<Sample>;

function shimRow(name: string, work: string, target: Target, shim: string[], measure: ShimMeasure): Row {
  return {
    name,
    work,
    baseline: '`pipe()` relay',
    target,
    prepare: (bench) => ({ product: () => measure(bench, shim), baseline: () => measure(bench, RELAY) }),
  };
}

function throughput(count: number, bytes: number): ShimMeasure {
  return async (bench, shim) => {
    const run = await bench.time([...shim, process.execPath, program('emit.js'), String(count), String(bytes)]);
    assert.equal(run.stdoutBytes, count * bytes, 'bytes forwarded');
    if (shim !== RELAY) {
      const recorded = await bench.time([program('parse.js'), ...bench.sandbox.captures()]);
      assert.equal(Number(recorded.stdout), count, 'messages recorded');
    }
    return run;
  };
}

/** Starts a server behind the shim. The function that comes back times one request. */
function connect(bench: Workbench, shim: string[]): () => Promise<number> {
  const { stdin, stdout } = bench.sandbox.spawn([process.execPath, ...shim, ...SERVER]).process;
  let id = 0;
  return async () => {
    const started = performance.now();
    stdin.write(`{"jsonrpc":"2.0","id":${++id},"method":"ping"}\n`);
    await once(stdout, 'data');
    return performance.now() - started;
  };
}

const startUp: ShimMeasure = (bench, shim) =>
  medianOf(STARTS, async () => {
    const started = performance.now();
    await connect(bench, shim)();
    return performance.now() - started;
  });

const roundTrip: ShimMeasure = (bench, shim) => medianOf(ROUND_TRIPS, connect(bench, shim));

export const tapRows: Row[] = [
  shimRow('tap-burst', '1M messages of 200 B, none lost', { ratio: 1.5 }, TAP, throughput(1e6, 200)),
  shimRow('tap-large', '100 messages of 5 MB', { ratio: 3.5, peakMb: 128 }, TAP, throughput(100, 5e6)),
  shimRow('tap-start', 'Start, to the first reply', { ratio: 1.4 }, TAP, startUp),
  shimRow('tap-latency', 'One round trip', { ratio: 1.4 }, TAP, roundTrip),
  scalingRow({ name: 'shield-burst', work: 'The shield', unit: 'messages', usual: 50_000 }, (bench, count) => {
    return () => throughput(count, 200)(bench, SHIELD);
  }),
  scalingRow({ name: 'shield-large', work: 'The shield on one message', unit: 'MB', usual: 5 }, (bench, megabytes) => {
    return () => throughput(1, megabytes * 1e6)(bench, SHIELD);
  }),
];
