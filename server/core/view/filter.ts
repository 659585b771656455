import { STREAMS } from '../capture/format.ts';

export const TRAITS = ['finding', 'unanswered', 'request', 'reply', 'notification', 'error', 'text'] as const;
export type Trait = (typeof TRAITS)[number];

const KEYS = ['stream', 'method', 'id', 'is'] as const;
const CHOICES: Partial<Record<Term['key'], readonly string[]>> = { stream: STREAMS, is: TRAITS };

/** A quote that opens a value holds its spaces. Any other is text, so that a piece of JSON can be pasted. */
const TERM = new RegExp(`(-(?=\\S))?(?:(${KEYS.join('|')}):)?(?:"([^"]*)"(?!\\S)|(\\S*))`, 'g');

export interface Term {
  key: (typeof KEYS)[number] | 'text';
  /** It holds when any of them does. */
  values: string[];
  isNegated: boolean;
}

export interface Filter {
  /** A row is shown when all of them hold. */
  terms: Term[];
  /** What was left out because it has no meaning. */
  problem?: string;
}

export function parseFilter(text: string): Filter {
  const filter: Filter = { terms: [] };
  for (const [whole, minus, name, quoted, bare] of text.matchAll(TERM)) {
    const key = KEYS.find((known) => known === name) ?? 'text';
    // A minus before a digit is a sign: `-32601` looks for that error code.
    const isNumber = /^-\d/.test(whole);
    const value = isNumber ? whole : (quoted ?? bare);
    if (!value) continue;

    const choices = CHOICES[key];
    if (choices && !choices.includes(value)) {
      filter.problem = `\`${key}:\` takes ${choices.join(', ')}`;
      continue;
    }
    const isNegated = minus !== undefined && !isNumber;
    // A row has one stream, method and id, so a second of these can only mean "or".
    const isExclusive = key !== 'text' && key !== 'is' && !isNegated;
    const earlier = isExclusive ? filter.terms.find((term) => term.key === key && !term.isNegated) : undefined;
    if (earlier) earlier.values.push(value);
    else filter.terms.push({ key, values: [value], isNegated });
  }
  return filter;
}

/** The term as it is typed. */
export function formatTerm(key: (typeof KEYS)[number], value: string): string {
  return `${key}:${/\s/.test(value) ? `"${value}"` : value}`;
}
