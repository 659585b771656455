import { colorsFor, prose } from './colors.ts';

const paint = colorsFor(process.stderr);

/** Says something beside the report, which has stdout to itself. Each argument is a line, and may hold captured text. */
export function tell(...lines: string[]): void {
  process.stderr.write(lines.map((line) => `${prose(line, paint)}\n`).join(''));
}
