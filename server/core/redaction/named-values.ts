import { isOrdinary, looksRandom, SECRET_STEM, type Secrecy, secrecyOf } from './secret-names.ts';
import { matchAt, type Span } from './span.ts';

const LONGEST_NAME = 64;

/** The end of a name, then what leads to its value: `=`, `":`, `>`, `", "`, `is`, or only a space. */
const NAME_AND_LINK = new RegExp(
  `((?:${SECRET_STEM})[\\w-]{0,40})` +
    `(["'\`]?\\]?[ \\t]{0,40}(?:=>|:=|[:=：は])[ \\t]{0,40}|["'],\\s{0,40}(?:["']?value["']?: ?)?(?=["'])|>| (?:is |was )?)`,
  'gi',
);
const NAME_START = /(?:(?:api|access|secret|private|license|unexpected) )?[\w-]*$/i;
const SCHEME = /(?:bearer|basic|token|bot|apikey|negotiate|ntlm) +|[bu](?=["'])/iy;
const QUOTED = /"(?:[^"\\\n]|\\.){0,8192}|'(?:[^'\\\n]|\\.){0,8192}|`[^`\n]{0,8192}|「[^」\n]{0,256}/y;
/** Up to a space, a quote, an escape, a closing tag or the next `name=`. */
// oxlint-disable-next-line no-control-regex -- a colour code ends a value
const BARE = /(?![{[(=>])(?:(?![&;,][\w-]{1,40}[=:]|\\+(?:["nr]|u001b)|<\/)[^\s"\u001b、。]){1,8192}/y;
const REST_OF_LINE = /(?![{[])(?:(?!\\+[nr])[^\r\n]){1,8192}?(?=\\*["'](?:[,}\]\s]|$)|\\+[nr]|$)/my;
const CLOSING_PUNCTUATION = /[.,;:'`)\]}]{1,8}$/;
const HAS_SPACES = /cookie|passphrase|mnemonic/i;
const HEADER_OR_VARIABLE = /^(?:--?\w|x-|authorization$|cookie$)/i;
/** Source code, a template or a variable's name, as error messages and stack traces show them. */
const REFERENCE =
  /^(?:\$\{?[A-Z_]+\}?$|%\w+%$|<[\w -]+>$|process\.env|os\.(?:environ|getenv)|\[?redacted|(?:await|new|self\.\w+|this\.\w+)$)/i;
const VARIABLE_NAME = /^[A-Z]+(?:_[A-Z]+)+$/;
const PLAIN_WORD = /^[A-Za-z][a-z]{0,11}$/;
const PATH = /^(?:~?\/(?:[a-z.][\w.-]*|Users)\/|\.\.?\/|[A-Za-z]:\\)/;

/** Whether a value found under a name with this secrecy has to go. */
export function isCredential(value: string, secrecy: Secrecy): boolean {
  if (isOrdinary(value) || REFERENCE.test(value)) return false;
  if (VARIABLE_NAME.test(value) && /_(?:KEY|TOKEN|SECRET|PASSWORD)$/.test(value)) return false;
  return secrecy === 'strong' || (looksRandom(value) && !PATH.test(value));
}

function valueAt(text: string, index: number, name: string): Span & { isQuoted: boolean } {
  const start = index + matchAt(SCHEME, text, index).length;
  const quoted = matchAt(QUOTED, text, start);
  if (quoted) {
    const inside = start + 1 + matchAt(SCHEME, quoted, 1).length;
    return { start: inside, end: start + quoted.length, isQuoted: true };
  }
  const bare = matchAt(HAS_SPACES.test(name) ? REST_OF_LINE : BARE, text, start);
  return { start, end: start + bare.replace(CLOSING_PUNCTUATION, '').length, isQuoted: false };
}

/** How far the link between a name and the next word shows that word to be the name's value. */
function secrecyAfter(name: string, link: string): Secrecy | undefined {
  const secrecy = secrecyOf(name);
  if (!secrecy || /[:=：>]/.test(link) || HEADER_OR_VARIABLE.test(name)) return secrecy;
  // A list of names, such as a schema's `required`, has the same commas as a list of pairs.
  return link.includes(',') ? undefined : 'weak';
}

/** Values that follow a secret name, in JSON, YAML, XML, headers, query strings, command lines and prose. */
export function findNamedValues(text: string): Span[] {
  const spans: Span[] = [];
  NAME_AND_LINK.lastIndex = 0;
  for (let match = NAME_AND_LINK.exec(text); match; match = NAME_AND_LINK.exec(text)) {
    const [, ending = '', link = ''] = match;
    const before = text.slice(Math.max(0, match.index - LONGEST_NAME), match.index);
    const name = (NAME_START.exec(before)?.[0] ?? '') + ending;
    const secrecy = secrecyAfter(name, link);
    if (!secrecy || (link === '>' && !before.endsWith(`<${name.slice(0, -ending.length)}`))) continue;

    const { start, end, isQuoted } = valueAt(text, NAME_AND_LINK.lastIndex, name);
    const value = text.slice(start, end);
    const isProse = !isQuoted && link.endsWith(': ') && PLAIN_WORD.test(value) && !/pass|pw|secret/i.test(name);
    const isNextFlag = !link.includes('=') && value.startsWith('--');
    const isWorkingFolder = /^(?:OLD)?PWD$/i.test(name) && /^(?:\/|[A-Z]:\\)/.test(value);
    if ((isProse && text[end] === ' ') || isNextFlag || isWorkingFolder || !isCredential(value, secrecy)) continue;
    spans.push({ start, end });
    NAME_AND_LINK.lastIndex = end;
  }
  return spans;
}
