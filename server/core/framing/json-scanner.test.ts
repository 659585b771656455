import fc from 'fast-check';
import { expect } from 'vitest';
import { holds } from '../testing/arbitraries.ts';
import { parseJson } from '../text/json.ts';
import { JsonScanner } from './json-scanner.ts';

const document = fc.jsonValue().map((value) => JSON.stringify({ value }));

holds(
  'it finds the end of any object, in pieces cut anywhere',
  fc.property(document, fc.nat(), (text, seed) => {
    const at = seed % text.length;
    const scanner = new JsonScanner();
    expect(scanner.scan(text.slice(0, at))).toEqual({ state: 'open' });
    expect(scanner.scan(`${text.slice(at)}{"more"`)).toEqual({ state: 'complete', end: text.length - at });
  }),
);

const typo = fc.constantFrom('', ',', '"', '\\', '0', '.', 'e', '-', ':', '}', ']', '\t', 'x');

holds(
  'it agrees with JSON.parse on what is JSON',
  fc.property(document, fc.nat(), typo, (whole, seed, character) => {
    const at = 1 + (seed % (whole.length - 1));
    const text = (whole.slice(0, at) + character + whole.slice(at + 1)).trimEnd();
    const scan = new JsonScanner().scan(text);
    expect(scan.state === 'complete' && scan.end === text.length).toBe(parseJson(text) !== undefined);
  }),
);
