import { isOrdinary, looksRandom, SECRET_STEM, type Secrecy, secrecyOf } from './secret-names.ts';
import { matchAt, type Span } from './span.ts';

const LONGEST_NAME = 64;

/** What leads from a name to its value. */
const LINKS = {
  assignment:
    /["'`]?\]?[ \t]{0,40}(?:=>|->|:=|[:=：＝])(?:(?: [|>]-?)?\r?\n[ \t]{1,40}(?![\w-]+:|\s)|[ \t]{0,40})|["'] value=|["'],\s{0,40}["']?value["']?: ?/,
  pair: /["'],\s{0,40}(?=b?["'])/,
  element: /(?: \w{1,20}="[^"\n]{0,200}"){0,3}>/,
  column: /\t{1,4}| {0,40}[|│] {1,40}| {2,40}|[\],] |(?=[(「])/,
  prose: /(?: (?!\S{0,40}\d)[^\s:="]{1,20}){1,4}(?:: | is )| (?:is |was )?|[はが] ?/,
};
const NAME_AND_LINK = new RegExp(
  `(?:${SECRET_STEM})[\\w-]{0,40}(?![\\w-])(?:${Object.values(LINKS)
    .map(({ source }) => `(${source})`)
    .join('|')})`,
  'gi',
);
const LINK_KINDS = Object.keys(LINKS) as (keyof typeof LINKS)[];
const QUALIFIER = /(?:(?:api|access|secret|private|license|unexpected|cache|public|primary) |アクセス)$/i;
const FLAG_OR_HEADER = /^(?:--?\w|x-|authorization$)/i;

const SCHEME =
  /(?:b(?=["']))?(?:(?:bearer|basic) +|(?:token|bot|apikey|negotiate|ntlm) (?! ))|(?:[bu]|Secret\w*\(|Some\(|string\(\d+\) |\()(?=["'])/iy;
const ENCLOSED =
  /"(?:[^"\\\n]|\\.){0,8192}|'(?:[^'\\\n]|\\.|''){0,8192}|`[^`\n]{0,8192}|「[^」\n]{0,256}|\[(?!Object|Array|Function)[^[\]{\n]{0,1024}|<[^<>\n]{1,256}(?=>)|\([^()\n"]{1,256}(?=\)(?:[\s,.]|$))/y;
/** Up to a space, a closing quote, an escape, a closing tag or the next `name=`. */
const BARE =
  // oxlint-disable-next-line no-control-regex -- a colour code ends a value
  /(?![[=>]|\{(?!\w+[^\w:]))(?:(?![&;,][\w-]{1,40}[=:]|[,{]\\*"|\\+(?:["nr]|u001b)|<\/|"\W|"$)[^\s\u001b、。]){1,8192}/y;
const REST_OF_LINE = /(?![{[])(?:(?!\\+[nr]|\\*["'](?:[,}\]\s]|$))[^\r\n]){1,8192}/my;
const CLOSING_PUNCTUATION = /[.,;:'`)\]}]{1,8}$/;
const HAS_SPACES = /cookie|passphrase|mnemonic|authorization/i;

/** A template, or source code that reads a secret, as error messages and stack traces show them. */
const REFERENCE =
  /^(?:\$\{\w+\}?$|\$[A-Z_]+$|%\w+%$|<[\w -]+>$|process\.env|os\.(?:environ|getenv)|\[?REDACTED[-+\]]|(?:await|new|self\.\w+|this\.\w+|not (?:set|provided|found|configured))$|Optional\[)/;
const CODE = /^(?:[A-Za-z_.]+\(|(?:[a-z_]+\.)+\w*(?:key|token|secret|password|authorization)$)/i;
const VARIABLE = /^[A-Z]+(?:_[A-Z]+)+$/;
const ASKS_FOR_VARIABLE = /missing|\bset\b|require|variable|\bno\b|invalid|provide|設定/i;
/** How a docstring describes a parameter: `api_key: OpenWeather API key`, or on a line of its own, `Used to log in`. */
const DESCRIPTION = /^[A-Z][A-Za-z'-]{1,14}(?: [A-Za-z'-]+){0,4} (?:key|token|password|secret)(?![\w:=])/;
const LISTED_DESCRIPTION = /^[A-Z][A-Za-z'-]{1,14}(?: [A-Za-z'-]+){0,3} (?:to|for|of|the|from) /;
const ERROR_NAME = /^(?:E[A-Z]{3,11}|\w+(?:Error|Exception))$/;
const PLAIN_WORD = /^[A-Za-z](?:[a-z]{0,9}|[a-z]{2,12}(?:ed|ing|ion|al|ly|ment))$/;
const PATH = /^(?:~?\/(?:[a-z.][\w.-]*|Users)\/|\.\.?\/|[A-Za-z]:\\|file:|node:|[\w./-]+\.[a-z]{1,4}:\d)/;
const LONG_WORD = /^(?![A-Za-z_]+\.[a-z]{2,4}$|https?:)[^\s/([\u0080-\uffff]{16,}$/;

interface Name {
  name: string;
  secrecy: Secrecy;
  /** Some of its line, up to the name. */
  before: string;
}

interface Link {
  kind: keyof typeof LINKS;
  text: string;
}

interface Candidate extends Span {
  value: string;
  /** It has no quotes, brackets or scheme that set it apart. */
  isBare: boolean;
  isQuoted: boolean;
  /** Some of the text after it. */
  after: string;
}

/** Whether a value found under a name with this secrecy has to go. */
export function isCredential(value: string, secrecy: Secrecy): boolean {
  if (isOrdinary(value) || REFERENCE.test(value)) return false;
  if (secrecy === 'strong') return true;
  const isLong = LONG_WORD.test(value) && !VARIABLE.test(value) && !ERROR_NAME.test(value);
  return (isLong || looksRandom(value)) && !PATH.test(value);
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
  const isQuoted = /["'`「]/.test(text.slice(index, start));
  return {
    start,
    end,
    value: text.slice(start, end),
    isBare: start === index,
    isQuoted,
    after: text.slice(end, end + LONGEST_NAME),
  };
}

/** Whether what follows a name and a colon goes on as a sentence does. */
function isSentence({ name, before }: Name, { value, after }: Candidate): boolean {
  const [next] = after;
  if (DESCRIPTION.test(value + after) || (/^ +$/.test(before) && LISTED_DESCRIPTION.test(value + after))) return true;
  const [first = '', ...rest] = value.split(' ', 3);
  if (isOrdinary(first) || (ERROR_NAME.test(first) && next === ':')) return true;
  if (VARIABLE.test(value)) return ASKS_FOR_VARIABLE.test(before);
  return (next === ' ' || rest.length > 1) && !/pass|pw|secret|mnemonic/i.test(name) && PLAIN_WORD.test(first);
}

function isAssigned(named: Name, link: Link, candidate: Candidate): boolean {
  const { value, isBare, isQuoted } = candidate;
  if (/^(?:OLD)?PWD$/i.test(named.name) && /^(?:\/|[A-Z]:\\)/.test(value)) return false;
  if (/credentials/i.test(named.name) && PATH.test(value) && /\.\w{3,4}$/.test(value)) return false;
  if (isBare && link.text.endsWith(': ') && isSentence(named, candidate)) return false;
  if (!isQuoted && (value === named.name || (link.text.endsWith(' ') && CODE.test(value)))) return false;
  return isCredential(value, /[?&]$/.test(named.before) ? 'strong' : named.secrecy);
}

/** Whether the text after a name is its value, and not the rest of a sentence, of a list or of a line of code. */
function isValueOf(named: Name, link: Link, candidate: Candidate): boolean {
  const { name, secrecy, before } = named;
  const { value, isQuoted } = candidate;
  if (link.kind === 'assignment') return isAssigned(named, link, candidate);
  if (link.kind === 'element') return /<(?:\w+:)?$/.test(before) && isCredential(value, secrecy);
  if (FLAG_OR_HEADER.test(name) && (link.kind === 'pair' || link.text === ' ')) {
    const isUsage =
      !isQuoted && /^(?:[a-z -]+(?=\W*$)|[A-Z_]+)$/.test(value) && name.toLowerCase().includes(value.toLowerCase());
    return !value.startsWith('--') && !isUsage && isCredential(value, secrecy);
  }
  // A list of names, such as a schema's `required`, has the same commas as a pair in square brackets.
  if (link.kind === 'pair')
    return /\(b?["']$/.test(before)
      ? isCredential(value, secrecy)
      : /\d.*\d/.test(value) && isCredential(value, 'weak');
  const standsOut = isQuoted
    ? /^\S{8,}$/.test(value) && !VARIABLE.test(value)
    : /pass|pw|secret/i.test(name) && /^(?=.*\d)(?=.*[a-z]).{6}/i.test(value) && !PATH.test(value);
  return isCredential(value, standsOut ? secrecy : 'weak');
}

function isNameCharacter(unit: number): boolean {
  const letter = unit | 0x20;
  return (letter >= 0x61 && letter <= 0x7a) || (unit >= 0x30 && unit <= 0x39) || unit === 0x2d || unit === 0x5f;
}

/** The whole name of which the search found the end. */
function nameAt(text: string, { start, end }: Span): Name | undefined {
  let first = start;
  while (first > start - LONGEST_NAME && isNameCharacter(text.charCodeAt(first - 1))) first--;
  first -= QUALIFIER.exec(text.slice(Math.max(0, first - 12), first))?.[0].length ?? 0;
  const name = text.slice(first, end);
  const secrecy = secrecyOf(name);
  if (!secrecy) return undefined;
  const before = text.slice(Math.max(0, first - LONGEST_NAME), first);
  return { name, secrecy, before: before.slice(before.lastIndexOf('\n') + 1) };
}

function valueAt(text: string, index: number, named: Name, link: Link): Span | undefined {
  // A setting that has a line to itself, as in YAML, runs to the end of that line.
  const isSetting = link.text === ': ' && /password$/i.test(named.name) && named.before.trim() === '';
  const candidate = candidateAt(text, index, link.kind === 'assignment' && (isSetting || HAS_SPACES.test(named.name)));
  return isValueOf(named, link, candidate) ? { start: candidate.start, end: candidate.end } : undefined;
}

/** Values that follow a secret name, in JSON, YAML, XML, tables, headers, query strings, command lines and prose. */
export function findNamedValues(text: string): Span[] {
  const spans: Span[] = [];
  NAME_AND_LINK.lastIndex = 0;
  for (let match = NAME_AND_LINK.exec(text); match; match = NAME_AND_LINK.exec(text)) {
    const group = match.findLastIndex((part) => part !== undefined);
    const link: Link = { kind: LINK_KINDS[group - 1] ?? 'prose', text: match[group] ?? '' };
    const linkEnd = NAME_AND_LINK.lastIndex;
    const nameEnd = linkEnd - link.text.length;
    const named = nameAt(text, { start: match.index, end: nameEnd });
    const hasWords = link.kind === 'prose' && /^ ./.test(link.text);
    const nextWord = named && hasWords ? valueAt(text, nameEnd + 1, named, { kind: 'prose', text: ' ' }) : undefined;
    const span = nextWord ?? (named && valueAt(text, linkEnd, named, link));
    if (span) spans.push(span);
    // The words of a link may hold another name.
    NAME_AND_LINK.lastIndex = span?.end ?? nameEnd;
  }
  return spans;
}
