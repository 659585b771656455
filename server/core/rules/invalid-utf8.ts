import { clientReactions } from '../advice/clients.ts';
import { guessLanguage } from '../advice/guess-language.ts';
import { SPEC } from '../advice/spec.ts';
import { textOf } from '../framing/line.ts';
import { findingId } from '../report/fault-log.ts';
import { damagedMessage, leftRequestOpen, wordFaults } from '../report/fault-rule.ts';
import type { Rule } from '../report/rule.ts';
import { quote, sentences, where } from '../report/wording.ts';

/** Amid good UTF-8, the first bytes of a long character and then ASCII. */
const CUT_CHARACTER = /^[\u0800-\ud7ff\ue000-\uffff][\udce0-\udcf4][\udc80-\udcbf]{0,2}[ -~]?$/;

export const invalidUtf8: Rule = {
  id: 'invalid-utf8',
  severity: 'error',
  stage: 'Framing',
  explanation: {
    symptom: 'Japanese or accented text arrives garbled, or the host stops with `UnicodeDecodeError`.',
    cause: 'The output is in a Windows code page or in UTF-16, or a character was cut in half. Messages must be UTF-8.',
    fix: 'Set the encoding of stdout to UTF-8, and cut text by characters, not by bytes.',
    spec: SPEC.stdio,
  },
  create: (facts) =>
    wordFaults(facts, 'invalid-utf8', 'Make the client write UTF-8.', (group) => {
      const { first } = group;
      const language = guessLanguage(facts);
      const fix = `Set stdout to UTF-8${language?.usesUtf8 ? `: \`${language.usesUtf8}\`` : ''}.`;
      if (first.detail === 'utf-16') {
        return {
          message: `${first.line.stream} is UTF-16, not UTF-8, so no message on it can be read.`,
          fix: `${fix} UTF-16 comes from .NET’s \`Encoding.Unicode\`, \`cmd /u\`, a PowerShell redirection, or \`wsl.exe\` without \`WSL_UTF8=1\`.`,
          clients: clientReactions('not-json', true),
          explainsSilence: leftRequestOpen(group),
        };
      }
      const inMessage = group.samples.find(({ fault }) => fault.detail !== 'on-text-line')?.fault;
      const at = inMessage ?? first;
      const isCut = CUT_CHARACTER.test(at.line.text.slice(Math.max(0, at.start - 1), at.end + 1));
      const origin = isCut
        ? 'the start of a character that was cut'
        : at.line.text.includes('\0')
          ? 'binary data'
          : 'in a Windows code page';
      return {
        at,
        message: `On ${where(at.line)}, ${inMessage ? damagedMessage(facts, at) : 'the text'} holds bytes that are not UTF-8: ${quote(textOf(at), 8)}. They are probably ${origin}.`,
        fix: isCut
          ? 'Shorten text by characters, not by bytes.'
          : sentences(
              fix,
              (language?.name ?? 'Python') === 'Python' &&
                'For Python, `PYTHONUTF8=1` under `env` in the host’s config does it.',
              'Decode the output of any child process before passing it on.',
            ),
        clients: clientReactions(inMessage ? 'bad-bytes-in-string' : 'bad-bytes-in-text'),
        causedBy: inMessage ? undefined : findingId('stray-text', at.line.stream),
      };
    }),
};
