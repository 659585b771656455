import picocolors from 'picocolors';
import { visible } from '../../core/text/visible.ts';

export type Colors = ReturnType<typeof picocolors.createColors>;

/** picocolors would also colour a pipe, on Windows or wherever `CI` is set. */
export function colorsFor({ isTTY }: { isTTY?: boolean }): Colors {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  return picocolors.createColors(!NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : isTTY === true && TERM !== 'dumb'));
}

/** For stdout. */
export const colors = colorsFor(process.stdout);

/** A sentence that is safe to print. The code in it keeps its backticks unless it has a colour instead. */
export function prose(text: string, paint = colors): string {
  const safe = visible(text);
  return paint.isColorSupported ? safe.replaceAll(/`([^`]+)`/g, (_, code: string) => paint.cyan(code)) : safe;
}
