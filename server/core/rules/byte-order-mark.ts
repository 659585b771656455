import { clientReactions } from '../advice/clients.ts';
import { stopGap } from '../advice/fixes.ts';
import { guessLanguage } from '../advice/guess-language.ts';
import { SPEC } from '../advice/spec.ts';
import { damagedMessage, victimOf, wordFaults } from '../report/fault-rule.ts';
import type { Rule } from '../report/rule.ts';
import { sentences, where } from '../report/wording.ts';

const USUAL_SOURCES =
  'It comes from `Encoding.UTF8` in .NET and PowerShell, `utf-8-sig` in Python, or a PHP file that was saved with one.';

export const byteOrderMark: Rule = {
  id: 'byte-order-mark',
  severity: 'error',
  stage: 'Clean stdout',
  explanation: {
    symptom: 'The handshake times out, though the reply looks right.',
    cause: `A line starts with the invisible bytes EF BB BF, which most JSON parsers refuse. ${USUAL_SOURCES}`,
    fix: 'Write UTF-8 without a byte order mark.',
    spec: SPEC.json,
  },
  create: (facts) =>
    wordFaults(
      facts,
      'byte-order-mark',
      'Make the client write UTF-8 without a mark: `new UTF8Encoding(false)` in .NET.',
      ({ first }) => {
        const code = guessLanguage(facts)?.usesUtf8;
        return {
          message: sentences(
            `${where(first.line)} starts with an invisible byte order mark (BOM: EF BB BF).`,
            victimOf(facts, first) && `Most readers cannot parse ${damagedMessage(facts, first)} behind it, and hang.`,
          ),
          fix: sentences(
            `Write UTF-8 without a BOM${code ? `: \`${code}\`` : ''}.`,
            !code && USUAL_SOURCES,
            stopGap(facts, 'byte-order-mark'),
          ),
          clients: clientReactions('bom'),
        };
      },
    ),
};
