import { findRandomStrings, findStatedCredentials } from './credentials.ts';
import { type Decoding, decodingsOf, unescaped } from './decodings.ts';
import { findEncodedText } from './encoded-text.ts';
import type { FingerprintSet } from './evidence.ts';
import { KnownValues } from './known-values.ts';
import type { Find, RemovalKind } from './options.ts';
import { findEmails, findUserNames } from './personal-details.ts';
import { isOrdinary, withParts } from './secret-names.ts';
import { mergeSpans, type Span } from './span.ts';

const LONGEST_LEARNED = 4096;
/** What a word such as `token=token` shows is the name, which every other place may keep. */
const NAME_OF_SECRET = /^(?:api[_-]?key|(?:access[_-]?)?token|password|secret|key)$/i;

const asCredential = ({ start, end }: Span): Find => ({ start, end, kind: 'credential' });

function inEach(decodings: readonly Decoding[], find: (text: string) => Find[]): Find[] {
  return decodings.flatMap(({ text, toSource }) =>
    find(text).map((found) => ({ ...toSource(found), kind: found.kind })),
  );
}

/** Words with no name and no known shape that look like nothing but a key. */
export function guessCredentials(source: string): Find[] {
  return inEach(decodingsOf(source), (text) => findRandomStrings(text).map(asCredential));
}

/** Finds what is private wherever it stands: credentials, known values, addresses and user names, however escaped. */
export class Detector {
  readonly #known: KnownValues;
  readonly #chosen: readonly string[];

  constructor(fingerprints: FingerprintSet | undefined, chosen: readonly string[]) {
    this.#known = new KnownValues(fingerprints);
    // Text that was copied from a message is escaped there, and may not be elsewhere.
    const lines = chosen.flatMap((text) => [text, unescaped(text)]).flatMap((text) => text.split(/\r?\n/));
    this.#chosen = [...new Set(lines)].filter((line) => line.trim() !== '');
  }

  /** A credential that one place gives away by its name is then known in the places that do not. */
  learnFrom(readings: readonly Decoding[]): void {
    for (const { text } of readings) {
      for (const { start, end } of findStatedCredentials(text)) this.learn(text.slice(start, end), 'credential');
    }
  }

  learn(value: string, kind: RemovalKind): void {
    if (value.length > LONGEST_LEARNED || this.#known.has(value)) return;
    for (const part of decodingsOf(value).flatMap(({ text }) => withParts(text))) {
      if (!isOrdinary(part) && !NAME_OF_SECRET.test(part)) this.#known.add(part, kind);
    }
  }

  find(source: string): Find[] {
    return mergeSpans(inEach(decodingsOf(source), (text) => [...this.#findPlain(text), ...this.#findEncoded(text)]));
  }

  #findPlain(text: string): Find[] {
    const secrets = [...this.#known.find(text), ...findStatedCredentials(text).map(asCredential)];
    // In `postgres://app:password@db.example.com`, what looks like an address is a password and a host.
    const secretEnds = new Set(secrets.map(({ end }) => end));
    const emails = findEmails(text).filter(({ start }) => !secretEnds.has(text.indexOf('@', start)));
    return [...secrets, ...emails, ...findUserNames(text), ...this.#findChosen(text)];
  }

  #findEncoded(text: string): Find[] {
    return findEncodedText(text).flatMap(({ start, end, decoded }) => {
      const [inside] = inEach(decodingsOf(decoded), (plain) => this.#findPlain(plain));
      return inside ? { start, end, kind: inside.kind } : [];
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
