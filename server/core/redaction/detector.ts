import { decode as fromBase64 } from 'js-base64';
import { findCredentials } from './credentials.ts';
import { decodingsOf } from './decodings.ts';
import type { FingerprintSet } from './evidence.ts';
import { KnownValues } from './known-values.ts';
import type { Find, RemovalKind } from './options.ts';
import { findEmails, findUserNames } from './personal-details.ts';
import { isOrdinary, withParts } from './secret-names.ts';
import { matchesOf, mergeSpans, spanOf } from './span.ts';

const LONGEST_LEARNED = 4096;
const REMEMBERED = 10_000;
const BASE64_WORD = /(?<![\w+/-])[\w+/-]{11,8192}={0,2}(?![\w+/-])/g;
/** Encoded text mixes cases within every few characters, which names and paths do not. */
const LOOKS_ENCODED = /[A-Z][A-Z\d][a-z]|[a-z]\d[A-Z]|[a-z][A-Z][a-z\d]?[A-Z\d]|=$/;
const UNSALTED = '5bd1e995';

/** Finds what is private wherever it stands: credentials, known values, addresses and user names, however escaped. */
export class Detector {
  readonly #known: KnownValues;
  readonly #chosen: readonly string[];
  readonly #learned = new Set<string>();

  constructor(fingerprints: FingerprintSet | undefined, chosen: readonly string[]) {
    this.#known = new KnownValues(fingerprints?.salt ?? UNSALTED);
    for (const fingerprint of fingerprints?.values ?? []) this.#known.addFingerprint(fingerprint, 'environment');
    this.#chosen = chosen.flatMap((text) => text.split(/\r?\n/)).filter((line) => line.trim() !== '');
  }

  /** A credential that one place gives away by its name is then known in the places that do not. */
  learnFrom(source: string): void {
    for (const { text } of decodingsOf(source)) {
      for (const { start, end, kind } of findCredentials(text)) {
        if (kind !== 'random string') this.learn(text.slice(start, end), 'credential');
      }
    }
  }

  learn(value: string, kind: RemovalKind): void {
    if (value.length > LONGEST_LEARNED || this.#learned.has(value)) return;
    if (this.#learned.size === REMEMBERED) this.#learned.clear();
    this.#learned.add(value);
    const values = new Set(decodingsOf(value).flatMap(({ text }) => withParts(text)));
    for (const text of values) if (!isOrdinary(text)) this.#known.add(text, kind);
  }

  find(source: string): Find[] {
    const finds = decodingsOf(source).flatMap(({ text, toSource }) =>
      [...this.#findPlain(text), ...this.#findInBase64(text)].map((find) => ({ ...toSource(find), kind: find.kind })),
    );
    return mergeSpans(finds);
  }

  #findPlain(text: string): Find[] {
    const secrets = [
      ...this.#known.find(text),
      ...findCredentials(text).map(({ start, end }): Find => ({ start, end, kind: 'credential' })),
    ];
    // In `postgres://app:password@db.example.com`, what looks like an address is a password and a host.
    const secretEnds = new Set(secrets.map(({ end }) => end));
    const emails = findEmails(text).filter(({ start }) => !secretEnds.has(text.indexOf('@', start)));
    return [...secrets, ...emails, ...findUserNames(text), ...this.#findChosen(text)];
  }

  #findInBase64(text: string): Find[] {
    return matchesOf(BASE64_WORD, text).flatMap((match) => {
      if (match[0].replaceAll('=', '').length % 4 === 1 || !LOOKS_ENCODED.test(match[0])) return [];
      const decoded = fromBase64(match[0].replaceAll('=', ''));
      const [inside] = decoded.includes('\ufffd') ? [] : this.#findPlain(decoded);
      return inside ? { ...spanOf(match), kind: inside.kind } : [];
    });
  }

  #findChosen(text: string): Find[] {
    const finds: Find[] = [];
    for (const chosen of this.#chosen) {
      for (let start = text.indexOf(chosen); start >= 0; start = text.indexOf(chosen, start + chosen.length)) {
        finds.push({ start, end: start + chosen.length, kind: 'chosen' });
      }
    }
    return finds;
  }
}
