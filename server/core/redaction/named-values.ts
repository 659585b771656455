import { isOrdinary, looksRandom, SECRET_STEM, type Secrecy, secrecyOf } from './secret-names.ts';
import { matchAt, type Span } from './span.ts';

const LONGEST_NAME = 64;

/** What leads from a name to its value. */
const LINKS = {
  assignment: /["'`]?\]?[ \t]{0,40}(?:=>|:=|[:=：])(?:(?: [|>]-?)?\r?\n[ \t]{1,40}(?![\w-]+:|\s)|[ \t]{0,40})/,
  pair: /["'],\s{0,40}(?:["']?value["']?: ?)?(?=["'])/,
  element: />/,
  prose: /(?: (?!\S*\d)[^\s:="]{1,20}){1,4}(?:: | is )| (?:is |was )?|は ?/,
};
const NAME_AND_LINK = new RegExp(
  `(?<ending>(?:${SECRET_STEM})[\\w-]{0,40})(?:${Object.entries(LINKS)
    .map(([name, { source }]) => `(?<${name}>${source})`)
    .join('|')})`,
  'gi',
);
const NAME_START = /(?:(?:api|access|secret|private|license|unexpected) )?[\w-]*$/i;
const FLAG_OR_HEADER = /^(?:--?\w|x-|authorization$|cookie$)/i;

const SCHEME = /(?:bearer|basic|token|bot|apikey|negotiate|ntlm) +|(?:[bu]|Secret\w*\(|Some\()(?=["'])/iy;
const ENCLOSED =
  /"(?:[^"\\\n]|\\.){0,8192}|'(?:[^'\\\n]|\\.|''){0,8192}|`[^`\n]{0,8192}|「[^」\n]{0,256}|\[(?!Object|Array|Function)[^[\]{\n]{0,1024}/y;
/** Up to a space, a closing quote, an escape, a closing tag or the next `name=`. */
// oxlint-disable-next-line no-control-regex -- a colour code ends a value
const BARE =
  /(?![[=>]|\{(?!\w+[^\w:]))(?:(?![&;,][\w-]{1,40}[=:]|[,{]\\*"|\\+(?:["nr]|u001b)|<\/|"\W|"$)[^\s\u001b、。]){1,8192}/y;
const REST_OF_LINE = /(?![{[])(?:(?!\\+[nr]|\\*["'](?:[,}\]\s]|$))[^\r\n]){1,8192}/my;
const CLOSING_PUNCTUATION = /[.,;:'`)\]}]{1,8}$/;
const HAS_SPACES = /cookie|passphrase|mnemonic|authorization/i;

/** Source code, a template or a variable's name, as error messages and stack traces show them. */
const REFERENCE =
  /^(?:\$\{\w+\}?$|\$[A-Z_]+$|%\w+%$|<[\w -]+>$|process\.env|os\.(?:environ|getenv)|\[?REDACTED|(?:await|new|self\.\w+|this\.\w+)$|[A-Z_]+_(?:KEY|TOKEN|SECRET|PASSWORD)$)/;
const CALL = /^[A-Za-z_.]+\(/;
const PLAIN_WORD = /^[A-Za-z](?:[a-z]{0,5}|[a-z]{2,12}(?:ed|ing|ion|al|ly|ment))$/;
const PATH = /^(?:~?\/(?:[a-z.][\w.-]*|Users)\/|\.\.?\/|[A-Za-z]:\\)/;

type Link = Partial<Record<'ending' | keyof typeof LINKS, string>>;

interface Candidate extends Span {
  value: string;
  /** It has no quotes, brackets or scheme that set it apart. */
  isBare: boolean;
  /** More words follow on its line. */
  goesOn: boolean;
}

/** Whether a value found under a name with this secrecy has to go. */
export function isCredential(value: string, secrecy: Secrecy): boolean {
  if (isOrdinary(value) || REFERENCE.test(value)) return false;
  return secrecy === 'strong' || (looksRandom(value) && !PATH.test(value));
}

function spanAt(text: string, index: number, mayHaveSpaces: boolean): Span {
  const start = index + matchAt(SCHEME, text, index).length;
  const enclosed = matchAt(ENCLOSED, text, start);
  if (enclosed) return { start: start + 1 + matchAt(SCHEME, enclosed, 1).length, end: start + enclosed.length };
  const bare = matchAt(mayHaveSpaces && start === index ? REST_OF_LINE : BARE, text, start);
  return { start, end: start + bare.replace(CLOSING_PUNCTUATION, '').length };
}

function candidateAt(text: string, index: number, mayHaveSpaces: boolean): Candidate {
  const { start, end } = spanAt(text, index, mayHaveSpaces);
  return { start, end, value: text.slice(start, end), isBare: start === index, goesOn: text[end] === ' ' };
}

/** Whether the text after a name is its value, and not the rest of a sentence, of a list or of a line of code. */
function isValueOf(name: string, secrecy: Secrecy, link: Link, { value, isBare, goesOn }: Candidate): boolean {
  const isPassword = /pass|pw|secret/i.test(name);
  if (/^(?:OLD)?PWD$/i.test(name) && /^(?:\/|[A-Z]:\\)/.test(value)) return false;
  if (link.element !== undefined) return isCredential(value, secrecy);
  if (link.assignment !== undefined) {
    const [firstWord = ''] = value.split(' ', 1);
    const isSentence =
      link.assignment.endsWith(': ') && (isOrdinary(firstWord) || (goesOn && !isPassword && PLAIN_WORD.test(value)));
    const isCode = link.assignment === ' = ' && CALL.test(value);
    return !(isBare && (isSentence || isCode)) && isCredential(value, secrecy);
  }
  if (FLAG_OR_HEADER.test(name) && (link.prose ?? ' ') === ' ')
    return !value.startsWith('--') && isCredential(value, secrecy);
  // A list of names, such as a schema's `required`, has the same commas as a list of pairs.
  if (link.pair !== undefined) return link.pair.includes(':') && isCredential(value, secrecy);
  const standsOut = isBare ? isPassword && /^(?=.*\d)(?=.*[a-z]).{6}/i.test(value) : /^\S{8,}$/.test(value);
  return isCredential(value, standsOut ? secrecy : 'weak');
}

/** Values that follow a secret name, in JSON, YAML, XML, headers, query strings, command lines and prose. */
export function findNamedValues(text: string): Span[] {
  const spans: Span[] = [];
  NAME_AND_LINK.lastIndex = 0;
  for (let match = NAME_AND_LINK.exec(text); match; match = NAME_AND_LINK.exec(text)) {
    const link: Link = match.groups ?? {};
    const { ending = '' } = link;
    const linkEnd = NAME_AND_LINK.lastIndex;
    // The words of a link may hold another name.
    NAME_AND_LINK.lastIndex = match.index + ending.length;
    const before = text.slice(Math.max(0, match.index - LONGEST_NAME), match.index);
    const beginning = NAME_START.exec(before)?.[0] ?? '';
    const name = beginning + ending;
    const secrecy = secrecyOf(name);
    if (!secrecy || (link.element && !before.endsWith(`<${beginning}`))) continue;

    // A setting that has a line to itself, as in YAML, runs to the end of that line.
    const isSetting =
      /password$/i.test(name) &&
      link.assignment === ': ' &&
      /(?:^|\n) *$/.test(before.slice(0, before.length - beginning.length));
    const tryAt = (index: number, tried: Link) => {
      const candidate = candidateAt(
        text,
        index,
        tried.assignment !== undefined && (isSetting || HAS_SPACES.test(name)),
      );
      return isValueOf(name, secrecy, tried, candidate) && { start: candidate.start, end: candidate.end };
    };
    const nextWord = match.index + ending.length + 1;
    const span =
      (link.prose?.startsWith(' ') && linkEnd > nextWord && tryAt(nextWord, { prose: ' ' })) || tryAt(linkEnd, link);
    if (!span) continue;
    spans.push(span);
    NAME_AND_LINK.lastIndex = span.end;
  }
  return spans;
}
