import type { FingerprintSet } from '../core/redaction/evidence.ts';
import { ANCHOR_LENGTH, fingerprintOf } from '../core/redaction/fingerprint.ts';
import { isOrdinary, looksRandom, SECRET_STEM, secrecyOf } from '../core/redaction/secret-names.ts';
import type { LaunchSpec } from './launch-spec.ts';

/** A setting shorter than this, such as a port or `en_US`, is more often a coincidence than a secret. */
const SHORTEST_SETTING = 6;
const MAY_BE_SECRET = new RegExp(SECRET_STEM, 'i');
/** `PATH` is stored as it is, and the others name the working folder, not a password. */
const NEVER_SECRET = /^(?:PATH|PWD|OLDPWD)$/i;
const URL_PASSWORD = /:\/\/[^\s:/]*:(\S+)@/;
const OPAQUE = /^[\w+=.-]{16,}$/;
const SEPARATORS = /[\s,;"'=&]+/;

/** A server may print only a part: one key of a list, the token of a header, one line of a certificate. */
function withParts(value: string): string[] {
  return [value.trim(), ...value.split(SEPARATORS).filter((part) => part.length >= 12 && looksRandom(part))];
}

function secretsOf(name: string, value: string, isConfigured: boolean): string[] {
  const password = URL_PASSWORD.exec(value)?.[1];
  if (password !== undefined) return [value, password];
  const isSecret = MAY_BE_SECRET.test(name) && secrecyOf(name) !== undefined;
  const isOpaque = OPAQUE.test(value) && looksRandom(value);
  return isSecret || isOpaque || (isConfigured && value.length >= SHORTEST_SETTING) ? withParts(value) : [];
}

/** A salt has to be unique, not unguessable, and loading `node:crypto` would slow every start of the tap. */
function newSalt(): string {
  return Array.from({ length: 4 }, () => Math.random().toString(16).slice(2, 10)).join('');
}

export function fingerprintEnvironment({ env, configuredEnvNames }: LaunchSpec): FingerprintSet {
  const secrets = Object.entries(env).flatMap(([name, value]) =>
    NEVER_SECRET.test(name) ? [] : secretsOf(name, value, configuredEnvNames.includes(name)),
  );
  const salt = newSalt();
  const values = [...new Set(secrets)].filter((value) => value.length >= ANCHOR_LENGTH && !isOrdinary(value));
  return { salt, values: values.map((value) => fingerprintOf(value, salt)) };
}
