/**
 * An id as it was written. A plain integer that JavaScript holds exactly is a number. Any other is its JSON text, so
 * that `1`, `"1"`, `1.0` and integers past 2^53 all stay apart.
 */
export type RequestId = number | string;

const WRITTEN_NUMBER = /"id"\s*:\s*(-?\d[\d.eE+-]*)/g;
const WRITTEN_FRACTION = /"id": ?-?\d+[.eE]/;

export function toRequestId(value: unknown): RequestId | undefined {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'number') return undefined;
  return Number.isSafeInteger(value) ? value : String(value);
}

/** The id `value` of the message `text`. */
export function idAsWritten(value: unknown, text: string): RequestId | undefined {
  if (typeof value !== 'number' || (Number.isSafeInteger(value) && !WRITTEN_FRACTION.test(text)))
    return toRequestId(value);
  const spellings = [...text.matchAll(WRITTEN_NUMBER)]
    .map((match) => match[1])
    .filter((found) => Number(found) === value);
  const isPlain = Number.isSafeInteger(value) && spellings.includes(String(value));
  return isPlain ? value : (spellings[0] ?? toRequestId(value));
}

/** The same for ids that differ only in type, or by rounding. */
export function looseId(id: RequestId): number | string {
  if (typeof id === 'number') return id;
  const bare = id.startsWith('"') ? id.slice(1, -1) : id;
  return bare === '' || Number.isNaN(Number(bare)) ? bare : Number(bare);
}

/** The id as a report gives it. */
export function idValue(id: RequestId): string | number {
  return typeof id === 'string' && id.startsWith('"') ? String(JSON.parse(id)) : id;
}

/** A set of ids that takes no memory for the usual run of consecutive integers. */
export class IdSet {
  readonly #others = new Set<RequestId>();
  #first = 0;
  #count = 0;

  add(id: RequestId): void {
    if (typeof id === 'number' && this.#count === 0) this.#first = id;
    if (id === this.#first + this.#count) this.#count += 1;
    else this.#others.add(id);
  }

  has(id: RequestId): boolean {
    return (typeof id === 'number' && id >= this.#first && id < this.#first + this.#count) || this.#others.has(id);
  }
}
