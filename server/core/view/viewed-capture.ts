import type { Analysis } from '../analysis.ts';
import type { Capture } from '../capture/capture.ts';

/** Decodes one character for each byte, so that an index into the text is an offset into the bytes. */
export type ByteDecoder = (bytes: Uint8Array) => string;

/** A capture whose header has been read. */
export interface ViewedCapture {
  capture: Capture;
  analysis: Analysis;
  /** The platform's own, because Node's is many times faster than the `TextDecoder` that both have. */
  toByteText: ByteDecoder;
}
