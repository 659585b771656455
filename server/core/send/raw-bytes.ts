import { joinBytes, toBytes } from '../text/wire-text.ts';

/** A pair of backslashes is matched so that it is passed over: in JSON, `\\x41` is a backslash and three letters. */
const ESCAPE = /\\\\|\\x([\da-f]{2})/gi;

/** The bytes that typed text stands for. `\xNN` is one byte. JSON has no such escape, so JSON goes out as typed. */
export function rawBytes(typed: string): Uint8Array {
  const parts: Uint8Array[] = [];
  let done = 0;
  for (const { 0: escape, 1: hex, index } of typed.matchAll(ESCAPE)) {
    if (hex === undefined) continue;
    parts.push(toBytes(typed.slice(done, index)), Uint8Array.of(Number.parseInt(hex, 16)));
    done = index + escape.length;
  }
  return joinBytes([...parts, toBytes(typed.slice(done))]);
}
