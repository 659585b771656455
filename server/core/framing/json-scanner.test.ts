import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RUNS } from '../testing/arbitraries.ts';
import { parseJson } from '../text/json.ts';
import { JsonScanner } from './json-scanner.ts';

const document = fc.jsonValue().map((value) => JSON.stringify({ value }));

test('it finds the end of any object, in pieces cut anywhere', () => {
  const property = fc.property(document, fc.nat(), (text, seed) => {
    const at = seed % text.length;
    const scanner = new JsonScanner();
    expect(scanner.scan(text.slice(0, at))).toEqual({ state: 'open' });
    expect(scanner.scan(`${text.slice(at)}{"more"`)).toEqual({ state: 'complete', end: text.length - at });
  });
  fc.assert(property, RUNS);
}, 0);

test('it agrees with JSON.parse on what is JSON', () => {
  const typo = fc.constantFrom('', ',', '"', '\\', '0', '.', 'e', '-', ':', '}', ']', '\t', 'x');
  const property = fc.property(document, fc.nat(), typo, (whole, seed, character) => {
    const at = 1 + (seed % (whole.length - 1));
    const text = (whole.slice(0, at) + character + whole.slice(at + 1)).trimEnd();
    const scan = new JsonScanner().scan(text);
    expect(scan.state === 'complete' && scan.end === text.length).toBe(parseJson(text) !== undefined);
  });
  fc.assert(property, RUNS);
}, 0);
