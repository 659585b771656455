// The only globals beyond the language that the core may use. Node and browsers both have them.

declare class TextEncoder {
  encodeInto(text: string, bytes: Uint8Array): { read: number; written: number };
  encode(text: string): Uint8Array<ArrayBuffer>;
}

declare class TextDecoder {
  constructor(encoding?: string, options?: { fatal?: boolean; ignoreBOM?: boolean });
  decode(bytes?: Uint8Array, options?: { stream?: boolean }): string;
}
