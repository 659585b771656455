const PREFIX = '#/captures/';

/** The part of the page's address that names a capture. An id needs no escaping. */
export function captureHash(id: string): string {
  return PREFIX + id;
}

export function captureIdOf(hash: string): string | undefined {
  return hash.startsWith(PREFIX) ? hash.slice(PREFIX.length) : undefined;
}
