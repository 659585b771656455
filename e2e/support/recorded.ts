import { readFileSync } from 'node:fs';

/** A capture file, read by the documented format alone. */
export function recorded(file = '') {
  const [header, ...records] = readFileSync(file, 'utf8')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  const bytes = (stream: string) =>
    Buffer.concat(
      records
        .filter((record) => record.stream === stream && !record.event)
        .map(({ text, base64 }) => (base64 ? Buffer.from(base64, 'base64') : Buffer.from(text))),
    );
  return { header, bytes, events: records.filter(({ event }) => event && event !== 'tick') };
}
