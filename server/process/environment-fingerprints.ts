import { createHmac, randomBytes } from 'node:crypto';
import type { FingerprintSet } from '../core/redaction/evidence.ts';
import type { LaunchSpec } from './launch-spec.ts';

export function fingerprintEnvironment({ env, configuredEnvNames }: LaunchSpec): FingerprintSet {
  const salt = randomBytes(16).toString('hex');
  const values = configuredEnvNames.map((name) => env[name] ?? '');
  return {
    salt,
    values: values.map((value) => ({
      length: value.length,
      digest: createHmac('sha256', salt).update(value).digest('hex'),
    })),
  };
}
