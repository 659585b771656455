import { asNarrowed } from './decodings.ts';

/** `strong`: any value under the name is a credential. `weak`: only one that looks like a key is. */
export type Secrecy = 'strong' | 'weak';

const IN_OTHER_LANGUAGES =
  'パスワード|トークン|シークレット|秘密鍵|認証情報|暗証番号|密码|密碼|密钥|令牌|비밀번호|contraseña|kennwort|senha|пароль';

/** Part of every name that `secrecyOf` accepts, so that a search can skip all other text. */
export const SECRET_STEM = `pass|pwd|pw\\b|secret|token|key|auth|cred|cookie|session|sig|jwt|bearer|dsn|pat\\b|pin\\b|otp|salt|appid|webhook|mnemonic|キー|${IN_OTHER_LANGUAGES}`;

const STRONG = new RegExp(
  [
    /password(?!less)|(?:pass(?:wort|wd|phrase|code)s?|secrets?|token|credentials?|authorization|cookies?)\b/,
    /(?:api|access|private|secret|signing|encryption|master|license|account|subscription) ?keys?\b/,
    /\b(?:app|application|admin|auth|client|consumer|service|session|shared|ssh) ?keys?\b/,
    /\b(?:(?:db)?pass|pwd|pw|creds?|jwt|bearer|pin|otp|mnemonic)\b|(?:api|アクセス) ?キー/,
  ]
    .map(({ source }) => source)
    .concat(IN_OTHER_LANGUAGES)
    .join('|'),
);
const STRONG_VARIABLE = /^[A-Z\d_]+_(?:KEY|PAT|SALT|AUTH)$/;
const WEAK = /(?:keys?|\b(?:o?auth|tokens|session|sessionid|sig|signature|salt|dsn|pat|appid|webhook))\b|キー/;
/** Names that describe a credential without holding it, and tokens that are not credentials. */
const HARMLESS =
  /^redacted |\b(?:count|type|file|path|dir|name|length|size|limit|usage|error|exception|expiry|expires|at|in|ttl|timeout|endpoint|enabled|required|hint|policy|provider|sock|mode|method)$|\b(?:progress|page|next|continuation|cancellation|unexpected|public key) token$|\b(?:public|primary|foreign|cache) key$/;
const ADDRESS = / ur[il]$/;
const REMEMBERED_NAMES = 10_000;

const remembered = new Map<string, Secrecy | undefined>();

function judge(name: string): Secrecy | undefined {
  const words = name
    .replaceAll(/([a-z])(?=[A-Z])/g, '$1 ')
    .replaceAll(/[\s\d_./-]+/g, ' ')
    .trim()
    .toLowerCase();
  if (HARMLESS.test(words)) return undefined;
  if (ADDRESS.test(words)) return words.includes('webhook') ? 'strong' : undefined;
  if (STRONG.test(words) || STRONG_VARIABLE.test(name)) return 'strong';
  return WEAK.test(words) ? 'weak' : undefined;
}

export function secrecyOf(name: string): Secrecy | undefined {
  if (remembered.size === REMEMBERED_NAMES) remembered.clear();
  if (!remembered.has(name)) remembered.set(name, judge(name));
  return remembered.get(name);
}

/** Words that stand where a value might, in settings and in prose about credentials. */
const ORDINARY_WORDS = new Set(
  `true false null nil none undefined nan yes no on off ok not is was set unset empty missing required optional invalid
  valid expired found present provided configured loaded enabled disabled failed success unknown default auto a an the
  your user please must str string int number boolean object array text json stdio http https utf-8 utf8 localhost trace
  debug info warn warning error fatal verbose silent dev development test prod production staging local bearer basic
  redacted hidden masked n/a 未設定 設定済み なし あり`.split(/\s+/),
);

/** Whether removing the value would hide nothing and spoil the text around it, as with `1` or `true`. */
export function isOrdinary(value: string): boolean {
  if (/^(?:\d{0,3}|[\s*.…•x|<>[\]{}(),:;-]*)$/.test(value)) return true;
  return value.length < 16 && ORDINARY_WORDS.has(value.toLowerCase());
}

/** Whether a machine, more likely than a person, made the value up. */
export function looksRandom(value: string): boolean {
  if (value.length < 8 || /\s/.test(value)) return false;
  return (/\d/.test(value) && /[a-z]/i.test(value)) || (value.match(/[a-z][A-Z]/g)?.length ?? 0) > value.length / 6;
}

/** One long random word, as most keys are and no path is. */
export function isOpaque(value: string): boolean {
  const start = value.slice(0, 64);
  const changes = start.match(/\d[A-Za-z]|[a-z][A-Z]/g)?.length ?? 0;
  return changes >= 3 && /^[\w+=][\w+/=.-]{15,}$/.test(value) && !/\/[a-z_.-]{4}|\.[a-z]{2,4}$/.test(start);
}

/** Whether a value that was set for a server is its own, unlike `true` or a port, which any log may hold. */
export function isDistinctive(value: string): boolean {
  return value.length >= 4 && !isOrdinary(value) && !/^\d{1,5}$/.test(value);
}

/** A log that cuts a key short still shows this much of it, or too little to matter. */
export const PREFIX_LENGTH = 12;

/**
 * A value, also in a form or in UTF-16, and the parts of it that may be printed alone: a line, one key of a list, a
 * header's token, or the start of a key that was cut short.
 */
export function withParts(value: string): string[] {
  const parts = value.split(/[\s,;"'=&]+/).filter(looksRandom);
  const lines = value.split('\n').map((line) => line.trim());
  return [
    value.trim(),
    value.trim().replaceAll(' ', '+'),
    asNarrowed(value.trim()),
    ...lines.filter((line) => line.length >= PREFIX_LENGTH && !line.startsWith('-----')),
    ...parts,
    ...parts.filter(isOpaque).map((key) => key.slice(0, PREFIX_LENGTH)),
  ];
}
