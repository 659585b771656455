import { listed, plural } from './wording.ts';

/** "a, b and 3 other files". */
export function listedUpTo(limit: number, items: readonly string[], rest = 'other'): string {
  return listed(items.length > limit ? [...items.slice(0, limit), plural(items.length - limit, rest)] : items);
}
