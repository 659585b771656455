import type { Facts } from '../report/rule.ts';
import { type Language, LANGUAGES } from './languages.ts';
import { launchWords, programName } from './launch-words.ts';

const SEARCHED_CHARACTERS = 300;

/** Output is the better witness, because a launcher in one language often starts a server in another. */
export function guessLanguage({ header, output }: Pick<Facts, 'header' | 'output'>): Language | undefined {
  const lines = output.lines().map(({ text }) => text.slice(0, SEARCHED_CHARACTERS));
  const words = launchWords(header).flatMap((word) => [programName(word), word.replaceAll('\\', '/')]);
  return (
    LANGUAGES.find((language) => lines.some((text) => language.output?.test(text))) ??
    LANGUAGES.find(({ launch }) => words.some((word) => launch.test(word)))
  );
}
