import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { fromPercent } from '../core/redaction/decodings.ts';
import type { FingerprintSet } from '../core/redaction/evidence.ts';
import { ANCHOR_LENGTH, fingerprintOf } from '../core/redaction/fingerprint.ts';
import {
  isDistinctive,
  isOrdinary,
  isOpaque,
  SECRET_STEM,
  secrecyOf,
  withParts,
} from '../core/redaction/secret-names.ts';
import type { LaunchSpec } from './launch-spec.ts';

const MAY_BE_SECRET = new RegExp(SECRET_STEM, 'i');
/** `PATH` is stored as it is, and the others name the working folder, not a password. */
const NEVER_SECRET = /^(?:PATH|PWD|OLDPWD)$/i;
const URL_PASSWORD = /:\/\/[^\s:/]*:(\S+)@/;
const SHORTEST_WEAK = 7;
const LARGEST_ENV_FILE_BYTES = 2 ** 20;

function secretsOf(name: string, value: string, isConfigured: boolean): string[] {
  const password = URL_PASSWORD.exec(value)?.[1];
  if (password !== undefined) return [value, password, fromPercent(password)];
  const secrecy = MAY_BE_SECRET.test(name) ? secrecyOf(name) : undefined;
  const isSecret = secrecy === 'strong' || (secrecy === 'weak' && value.length >= SHORTEST_WEAK);
  return isSecret || isOpaque(value) || (isConfigured && isDistinctive(value)) ? withParts(value) : [];
}

function readEnvFile(file: string): [string, string][] {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    // A password manager may offer the file as a pipe, and reading that would take it from the server.
    if (!stats?.isFile() || stats.size > LARGEST_ENV_FILE_BYTES) return [];
    return Object.entries(parseEnv(new TextDecoder().decode(readFileSync(file))) as Record<string, string>);
  } catch {
    return [];
  }
}

/** Variables that the server or its launcher will load by itself. */
function variablesInFiles({ cwd, args }: LaunchSpec): [string, string][] {
  const named = args.flatMap((argument, index) => {
    const flag = /^--env-file(?:-if-exists)?(?:=(.+))?$/.exec(argument);
    return (flag && (flag[1] ?? args[index + 1])) ?? [];
  });
  return ['.env', '.env.local', ...named].flatMap((file) => readEnvFile(resolve(cwd, file)));
}

/** A salt has to be unique, not unguessable, and loading `node:crypto` would slow every start of the tap. */
function newSalt(): string {
  return Array.from({ length: 4 }, () => Math.random().toString(16).slice(2, 10)).join('');
}

export function fingerprintEnvironment(spec: LaunchSpec): FingerprintSet {
  const { env, configuredEnvNames, asWritten } = spec;
  const secrets = [
    ...Object.entries(env).flatMap(([name, value]) =>
      NEVER_SECRET.test(name) ? [] : secretsOf(name, value, configuredEnvNames.includes(name)),
    ),
    ...variablesInFiles(spec).flatMap(([name, value]) => secretsOf(name, value, false)),
    ...(asWritten?.values ?? []).flatMap((value) => secretsOf('', value, true)),
  ];
  const salt = newSalt();
  const values = [...new Set(secrets)].filter((value) => value.length >= ANCHOR_LENGTH && !isOrdinary(value));
  return { salt, values: values.map((value) => fingerprintOf(value, salt)) };
}
