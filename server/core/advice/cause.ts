import type { Facts } from '../report/rule.ts';
import { quote } from '../report/wording.ts';

/** An error that is known by its words, and the way out of it. */
export interface Cause {
  pattern: RegExp;
  /** `subject` is the pattern's first group that matched. Undefined means that it is not this cause after all. */
  fix: string | ((subject: string, facts: Facts) => string | undefined);
}

export const inFolder = ({ header }: Facts): string =>
  header.cwd ? `the working folder, ${quote(header.cwd)}` : 'the working folder';
