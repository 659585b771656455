import { Analysis } from '../analysis.ts';
import { joinBytes, toWireText } from '../text/wire-text.ts';
import { ChunkIndex } from './chunk-index.ts';
import { chunkBytes } from './chunk.ts';
import type { Stream } from './format.ts';
import { parseRecord } from './parse-record.ts';
import { RecordReader } from './record-reader.ts';

/** Reads back part of the file whose bytes were written to a `Capture`. */
export type ReadFile = (position: number, length: number) => Uint8Array;

/** A capture file's analysis, and an index by which any part of a stream can be read back. Payloads are not kept. */
export class Capture {
  /** Undefined until the header has been written. */
  analysis: Analysis | undefined;
  readonly chunks: Record<Stream, ChunkIndex> = {
    stdin: new ChunkIndex(),
    stdout: new ChunkIndex(),
    stderr: new ChunkIndex(),
  };
  readonly read: ReadFile;
  /** Neighbouring rows mostly share a chunk. */
  readonly #lastChunks: Partial<Record<Stream, { index: number; bytes: Uint8Array }>> = {};
  readonly #reader = new RecordReader({
    header: (header) => {
      this.analysis = new Analysis(header);
    },
    record: (record, position, length) => {
      if (!this.analysis) return;
      if (!('event' in record) && !this.analysis.isFull)
        this.chunks[record.stream].add(this.analysis.sizeOf(record.stream), position, length);
      this.analysis.push(record);
    },
  });

  constructor(read: ReadFile) {
    this.read = read;
  }

  /** A whole capture that is held in memory. */
  static of(bytes: Uint8Array): Capture {
    const capture = new Capture((position, length) => bytes.subarray(position, position + length));
    const sliceBytes = 1 << 20;
    for (let at = 0; at < bytes.length; at += sliceBytes) capture.write(bytes.subarray(at, at + sliceBytes));
    capture.end();
    return capture;
  }

  write(bytes: Uint8Array): void {
    this.#reader.write(bytes);
  }

  /** Says that no more traffic will be recorded. */
  end(): void {
    this.#reader.end();
    this.analysis?.settle();
  }

  readBytes(stream: Stream, offset: number, length: number): Uint8Array {
    const { offsets } = this.chunks[stream];
    const end = offset + length;
    const parts: Uint8Array[] = [];
    for (let index = Math.max(0, offsets.floor(offset)); index < offsets.length && offsets.get(index) < end; index++) {
      const start = offsets.get(index);
      parts.push(this.#chunk(stream, index).subarray(Math.max(0, offset - start), end - start));
    }
    return joinBytes(parts);
  }

  /** As wire text. */
  readText(stream: Stream, offset: number, length: number): string {
    return toWireText(this.readBytes(stream, offset, length));
  }

  #chunk(stream: Stream, index: number): Uint8Array {
    const last = this.#lastChunks[stream];
    if (last?.index === index) return last.bytes;
    const { positions, lengths } = this.chunks[stream];
    const record = parseRecord(new TextDecoder().decode(this.read(positions.get(index), lengths.get(index))));
    const bytes = record && !('event' in record) ? chunkBytes(record) : new Uint8Array();
    this.#lastChunks[stream] = { index, bytes };
    return bytes;
  }
}
