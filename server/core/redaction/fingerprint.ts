import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';

/** How many of a value's last characters a search looks for first. No shorter value has a fingerprint. */
export const ANCHOR_LENGTH = 4;

/** Enough to recognise a value in a text, in one pass, and not enough to read it. */
export interface Fingerprint {
  length: number;
  /** 16 bits of the rolling hash of its last characters. */
  anchor: number;
  /** 16 bits of the rolling hash of all of it. */
  check: number;
  digest: string;
}

export function digestOf(value: string, salt: string): string {
  return bytesToHex(sha256(salt + value));
}

/** The multiplier of the rolling hash, which is odd so that no character's weight ever becomes 0. */
export function baseOf(salt: string): number {
  return (Number.parseInt(salt.slice(0, 8), 16) << 3) | 0x0100_0005;
}

/** The low bits of a polynomial hash are weak, and the last character hardly reaches the high ones until mixed. */
export function shorten(hash: number): number {
  return Math.imul(hash, 0x9e37_79b1) >>> 16;
}

export function hashOf(text: string, base: number): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, base) + text.charCodeAt(at)) | 0;
  return hash;
}

export function fingerprintOf(value: string, salt: string): Fingerprint {
  const base = baseOf(salt);
  return {
    length: value.length,
    anchor: shorten(hashOf(value.slice(-ANCHOR_LENGTH), base)),
    check: shorten(hashOf(value, base)),
    digest: digestOf(value, salt),
  };
}
