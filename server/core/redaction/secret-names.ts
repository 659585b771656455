/** `strong`: any value under the name is a credential. `weak`: only one that looks random is. */
export type Secrecy = 'strong' | 'weak';

/** Part of every name that `secrecyOf` accepts, so that a search can skip all other text. */
export const SECRET_STEM =
  'pass|pwd|pw\\b|secret|token|key|auth|cred|cookie|session|sig|jwt|bearer|dsn|pat\\b|pin\\b|otp|appid|webhook|mnemonic|' +
  'パスワード|トークン|キー|シークレット|秘密鍵';

const STRONG =
  /(?:pass(?:word|wd|phrase|code)s?|secrets?|token|credentials?|authorization|cookies?|(?:api|access|private|secret|signing|encryption|master|license|account|subscription|app) ?keys?|\b(?:(?:db)?pass|pwd|pw|creds?|jwt|bearer|pin|otp|mnemonic))\b|パスワード|トークン|api ?キー|シークレット|秘密鍵/;
const WEAK = /(?:keys?|\b(?:o?auth|tokens|session|sessionid|sig|signature|dsn|pat|appid|webhook))\b|キー/;
/** Names that describe a credential without holding it, and tokens that are not credentials. */
const HARMLESS =
  /^redacted |\b(?:count|type|file|path|dir|name|length|size|limit|usage|error|exception|expiry|expires|at|in|ttl|timeout|endpoint|enabled|required|hint|policy|provider|sock)$|\b(?:progress|page|next|continuation|cancellation|unexpected) token$|\b(?:public|primary|foreign|cache) key$/;
const ADDRESS = / ur[il]$/;

export function secrecyOf(name: string): Secrecy | undefined {
  const words = name
    .replaceAll(/([a-z])(?=[A-Z])/g, '$1 ')
    .replaceAll(/[\s\d_./-]+/g, ' ')
    .trim()
    .toLowerCase();
  if (HARMLESS.test(words)) return undefined;
  if (ADDRESS.test(words)) return words.includes('webhook') ? 'strong' : undefined;
  if (STRONG.test(words)) return 'strong';
  return WEAK.test(words) ? 'weak' : undefined;
}

/** Words that stand where a value might, in settings and in prose about credentials. */
const ORDINARY_WORDS = new Set(
  `true false null nil none undefined nan yes no on off ok not is was set unset empty missing required optional invalid
  valid expired found present provided configured loaded enabled disabled failed success unknown default auto a an the
  your user please must str string int number boolean object array text json stdio http https utf-8 utf8 localhost trace debug
  info warn warning error fatal verbose silent dev development test prod production staging local bearer basic redacted
  hidden masked`.split(/\s+/),
);

/** Whether removing the value would hide nothing and spoil the text around it, as with `1` or `true`. */
export function isOrdinary(value: string): boolean {
  return /^(?:\d{0,3}|[\s*.…•x|<>[\]{}(),:;-]*)$/.test(value) || ORDINARY_WORDS.has(value.toLowerCase());
}

/** Whether a machine, more likely than a person, made the value up. */
export function looksRandom(value: string): boolean {
  if (value.length < 8 || /\s/.test(value)) return false;
  return (/\d/.test(value) && /[a-z]/i.test(value)) || (value.match(/[a-z][A-Z]/g)?.length ?? 0) > value.length / 6;
}

/** One long random word, as most keys are. */
export function isOpaque(value: string): boolean {
  return /^[\w+=.-][\w+/=.-]{15,}$/.test(value) && !/\/[a-z_.-]{4}/.test(value.slice(0, 20)) && looksRandom(value);
}

/** A value, and the parts of it that may be printed alone: one key of a list, a header's token, a line of a key. */
export function withParts(value: string): string[] {
  return [value.trim(), ...value.split(/[\s,;"'=&]+/).filter(looksRandom)];
}
