import type { Capture } from '../capture/capture.ts';
import { chunkText } from '../capture/chunk.ts';
import { type CaptureRecord, type Stream, STREAMS } from '../capture/format.ts';
import type { CaptureHeader } from '../capture/header.ts';
import type { Finding } from '../report/finding.ts';
import { type Block, BlockCutter } from './block-cutter.ts';
import { learnFields } from './fields.ts';
import { JsonWalker } from './json-walker.ts';
import type { RedactionOptions, RemovalCounts, RemovalKind } from './options.ts';
import { type Output, type RecordFields, RedactedWriter } from './redacted-writer.ts';
import { Redactor } from './redactor.ts';
import { Splices } from './splices.ts';

/** How often `redactCapture` reads the original: to learn what is private, to find it everywhere, and to write. */
export const PASSES = 3;

/** A capture as it was at one moment. */
export interface Original {
  header: CaptureHeader;
  findings: readonly Finding[];
  /** Gives the same records each time it is called. */
  readRecords: (onRecord: (record: CaptureRecord) => void) => Promise<void>;
}

export interface Redaction {
  exported: Capture;
  splices: Record<Stream, Splices>;
  records: RecordFields[];
  counts: RemovalCounts;
}

function perStream<Value>(create: (stream: Stream) => Value): Record<Stream, Value> {
  return { stdin: create('stdin'), stdout: create('stdout'), stderr: create('stderr') };
}

function blockReader(onBlock: (block: Block, walker: JsonWalker, stream: Stream) => void) {
  const cutters = perStream((stream) => {
    const walker = new JsonWalker(stream !== 'stderr');
    return new BlockCutter((block) => onBlock(block, walker, stream));
  });
  return {
    push: (record: CaptureRecord) => 'event' in record || cutters[record.stream].push(chunkText(record)),
    end: () => STREAMS.forEach((stream) => cutters[stream].end()),
  };
}

async function learn({ header, readRecords }: Original, options: RedactionOptions): Promise<Redactor> {
  const redactor = new Redactor(header.fingerprints, options);
  const blocks = blockReader((block, walker) => redactor.learn(block, walker));
  learnFields({ ...header, fingerprints: undefined }, redactor);
  await readRecords((record) => {
    if ('event' in record && record.event !== 'tick') learnFields(record, redactor);
    blocks.push(record);
  });
  blocks.end();
  return redactor;
}

/** Writes a redacted copy of a capture, whose findings are the original's. */
export async function redactCapture(original: Original, output: Output, options: RedactionOptions): Promise<Redaction> {
  const redactor = await learn(original, options);
  const counts: RemovalCounts = {};
  const count = (kind: RemovalKind | undefined) => kind && (counts[kind] = (counts[kind] ?? 0) + 1);

  const splices = perStream(() => new Splices());
  const blocks = blockReader((block, walker, stream) => {
    const removals = redactor.removalsIn(block, walker);
    for (const { kind } of removals) count(kind);
    splices[stream].add(block, removals);
  });
  await original.readRecords(blocks.push);
  blocks.end();
  for (const stream of STREAMS) splices[stream].end();

  const writer = new RedactedWriter(output, redactor, splices, options.mode);
  writer.header(original.header);
  await original.readRecords((record) => writer.record(record));
  writer.end(original.findings);
  const { capture: exported, records } = writer;
  for (const { pieces } of records.flatMap(({ fields }) => fields))
    for (const { splice } of pieces) count(splice?.kind);
  return { exported, splices, records, counts };
}
