import { findNamedValues, isCredential } from './named-values.ts';
import { looksRandom } from './secret-names.ts';
import { matchesOf, mergeSpans, type Span, spanOf, tailOf } from './span.ts';

/** Each reads well after "a" or "an" in a sentence. */
export type CredentialKind =
  | 'API key'
  | 'JSON Web Token'
  | 'private key'
  | 'authorization header'
  | 'URL password'
  | 'named secret'
  | 'random string';

export interface Credential extends Span {
  kind: CredentialKind;
}

interface Shape {
  kind: CredentialKind;
  /** The credential is the first group, which ends the match, or else the whole match. */
  pattern: RegExp;
  accepts: (value: string) => boolean;
}

const PROVIDER_KEYS = [
  /(?<![a-z])sk-[\w-]{16,}|sk-(?:ant|proj)-[\w-]{12,}/, // OpenAI, Anthropic and their imitators
  /[sr]k_(?:live|test)_\w{10,}|whsec_\w{16,}/, // Stripe
  /gh[pousr]_\w{20,}|github_pat_\w{20,}|gl(?:pat|rt|dt|ptt)-[\w.-]{16,}/, // GitHub, GitLab
  /(?:xox[a-z]|xapp)-[\w-]{10,}/, // Slack
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}(?![A-Z\d])/, // AWS
  /AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}/, // Google
  /SG\.[\w-]{16,}\.[\w-]{16,}|hv[sbr]\.[\w-]{24,}|dapi[a-f\d]{32}/, // SendGrid, Vault, Databricks
  /(?:npm|hf|gsk|ntn|r8|sbp|glsa|shp(?:at|ca|pa|ss)|vc[piark]|lin_api|do[opr]_v1)_[A-Za-z\d]{28,}\w*/,
  /(?:dckr_pat_|figd_|pypi-Ag|tvly-|pplx-|xai-|ATATT|AGE-SECRET-KEY-|sb_secret_)[\w=-]{20,}/,
  /(?:glc_|ops_)ey[\w+/=]{30,}/, // Grafana, 1Password
];

const isVaried = (value: string) => new Set(value.slice(0, 64)).size > 8;
const isKey = (value: string) => isCredential(value, 'weak');

const SHAPES: Shape[] = [
  {
    kind: 'API key',
    pattern: new RegExp(PROVIDER_KEYS.map(({ source }) => source).join('|'), 'g'),
    accepts: (value) => /[A-Z\d]/.test(value) || !/[_-].*[_-].*[_-]/.test(value.slice(0, 64)),
  },
  {
    kind: 'API key',
    pattern: /(?:hooks\.slack\.com\/[a-z]+|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{20,})/g,
    accepts: isKey,
  },
  { kind: 'JSON Web Token', pattern: /eyJ[\w-]{8,512}\.[\w-]{2,}\.[\w.-]*[\w-]/g, accepts: () => true },
  {
    kind: 'authorization header',
    pattern: /\b(?:[Bb]earer|BEARER|Basic) +([\w.~+/=-]{7,}[\w=])/g,
    accepts: (value) =>
      isKey(value) || value.endsWith('=') || (/^(?!REDACTED).{16}/.test(value) && /[^a-z/]/.test(value)),
  },
  {
    kind: 'URL password',
    pattern: /:\/\/[^\s:/"']{0,128}:(?!\d{1,5}[/?,])((?:(?!:\/\/|"\W)\S){1,256})(?=@[\w[])/g,
    accepts: (value) => isCredential(value, 'strong'),
  },
  { kind: 'URL password', pattern: /:\/\/([\w.~%&!$*+=-]{12,256})(?=:?@)/g, accepts: isKey },
];

/** A key's body lasts to its end line, or as far as it looks like base64 when it was cut short. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:\s|\\+[nr]){0,16}((?:(?!-----)[^]){16,8192}(?=-----END)|[\w+/=]{16,8192}(?:(?:\s|\\+[nr]){1,16}[\w+/=]{16,80}){0,256})/g;
/** Places that hold a secret without naming it. */
const UNNAMED_PLACES = [
  /(?:\s-u|--user)[ =]["']?[\w.@-]{1,64}:([^\s"']{4,256})/, // curl
  /(?:mysql\w{0,5}|sshpass|login)(?: [^\s"]{1,64}){0,8}? -p ?["']?([^\s"']{4,256})/,
  /(?:IDENTIFIED|identified) (?:BY|by) '([^'\n]{1,256})/, // SQL
  /oracle:\w{1,8}:\w{1,64}\/([^\s@]{1,128})(?=@)/,
  /:([^\s:"']{4,128})(?=@tcp\()/, // Go's MySQL driver
  /[Aa]uth["']?[=:]? ?[([]["'][^"'\n]{1,64}["'], ?["']([^"'\n]{1,256})/, // a user and a password
  /"value": ?"([^"\n]{1,1024})(?=", ?"(?:name|key)": ?"\w{0,40}(?:KEY|TOKEN|SECRET|PASSWORD)")/,
  /[?&]code=([\w.~%/-]{16,})/, // an OAuth redirect
  /\/(?:v\d\/(?=[a-f\d]{32}\b)|bot\d{6,12}:)([\w-]{30,64})/, // a key in a URL's path
];
const UNNAMED = new RegExp(UNNAMED_PLACES.map(({ source }) => source).join('|'), 'g');
const LONG_WORD = /(?<![\w+/-])[\w+/-]{24}[\w+/-]*={0,2}/g;

function findShapes(text: string): Credential[] {
  const found: Credential[] = [];
  for (const { kind, pattern, accepts } of SHAPES) {
    for (const match of matchesOf(pattern, text)) {
      if (accepts(match[1] ?? match[0])) found.push({ ...tailOf(match), kind });
    }
  }
  for (const match of matchesOf(PRIVATE_KEY, text)) found.push({ ...tailOf(match), kind: 'private key' });
  return found;
}

const findNamed = (text: string) =>
  findNamedValues(text).map((span): Credential => ({ ...span, kind: 'named secret' }));

/** Random letters change case about every other character; words, names and paths do so far less. */
function isNoise(word: string): boolean {
  const sample = word.slice(0, 128);
  const changes = sample.match(/[a-z](?=[A-Z\d])|\d(?=[A-Za-z])|[A-Z](?=\d|[A-Z][a-z])/g)?.length ?? 0;
  const hasMixedCase = /[a-z][A-Z]/.test(sample) && /\d/.test(sample);
  const inWords = sample.match(/[A-Z][a-z]{3,}/g)?.join('').length ?? 0;
  return (
    hasMixedCase &&
    inWords < sample.length * 0.55 &&
    changes > sample.length / 4 &&
    !/[a-z]{5}\/|\/[a-z_]{5}/.test(sample)
  );
}

/** The credentials that their shape, their name or their place gives away. They may overlap. */
export function findStatedCredentials(text: string): Credential[] {
  const found = [...findShapes(text), ...findNamed(text)];
  for (const match of matchesOf(UNNAMED, text)) {
    const value = match.findLast((group) => group !== undefined) ?? '';
    const { end } = spanOf(match);
    if (isCredential(value, 'strong')) found.push({ start: end - value.length, end, kind: 'named secret' });
  }
  return found;
}

export function findRandomStrings(text: string): Credential[] {
  return matchesOf(LONG_WORD, text).flatMap((match) =>
    isNoise(match[0]) ? { ...spanOf(match), kind: 'random string' } : [],
  );
}

/** Everything that may be a credential, in order and without overlaps. It errs towards finding too much. */
export function findCredentials(text: string): Credential[] {
  return mergeSpans([...findStatedCredentials(text), ...findRandomStrings(text)]);
}

const EXAMPLE = /example|your|changeme|placeholder|x{4}|\*{3}|\.{3}|…|^pass(?:word)?$/i;
const CERTAIN_NAME = /(?:password|passwd|secret|(?:api|access|secret)[ _-]?key|[_-]token)["']? ?[:=] ?["']?$/i;
const CERTAIN_HINT = /:\/\/|-----|eyJ|pass|secret|key|token|bearer|basic|(?<![\w-])[\w-]{16}/i;

function isCertain(text: string, { start, end, kind }: Credential): boolean {
  const value = text.slice(start, end);
  if (EXAMPLE.test(value) || /^(?:\*|\.{3}|…)/.test(text.slice(end, end + 3))) return false;
  if (kind === 'URL password' || kind === 'private key') return true;
  if (!looksRandom(value) || !isVaried(value)) return false;
  if (kind === 'named secret') return CERTAIN_NAME.test(text.slice(Math.max(0, start - 24), start));
  return value.length >= 16;
}

/** Only the credentials that are sure enough to warn about: no examples, masked values or guesses. */
export function findCertainCredentials(text: string): Credential[] {
  if (!CERTAIN_HINT.test(text)) return [];
  return mergeSpans([...findShapes(text), ...findNamed(text)].filter((found) => isCertain(text, found)));
}
