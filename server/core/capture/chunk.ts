import { fromUint8Array, toUint8Array } from 'js-base64';
import { findInvalidBytes, toBytes, toWireText } from '../text/wire-text.ts';
import type { ChunkRecord, Stream } from './format.ts';

export function chunkBytes(chunk: ChunkRecord): Uint8Array {
  return 'text' in chunk ? toBytes(chunk.text) : toUint8Array(chunk.base64);
}

/** As wire text. A character that is split between two chunks shows as invalid bytes in each. */
export function chunkText(chunk: ChunkRecord): string {
  return 'text' in chunk ? chunk.text : toWireText(chunkBytes(chunk));
}

export function toChunk(t: number, stream: Stream, wireText: string): ChunkRecord {
  return findInvalidBytes(wireText)
    ? { t, stream, base64: fromUint8Array(toBytes(wireText)) }
    : { t, stream, text: wireText };
}
