import { FORMAT_NAME, FORMAT_VERSION } from '../core/capture/format.ts';
import type { CaptureHeader } from '../core/capture/header.ts';
import { fingerprintEnvironment } from './environment-fingerprints.ts';
import { type LaunchSpec, pathOf } from './launch-spec.ts';

export function headerFor(
  spec: LaunchSpec,
  details: Pick<CaptureHeader, 'origin' | 'timeoutMs' | 'handshake' | 'replayOf'>,
): CaptureHeader {
  return {
    format: FORMAT_NAME,
    version: FORMAT_VERSION,
    command: (spec.asWritten ?? spec).command,
    args: (spec.asWritten ?? spec).args,
    cwd: spec.cwd,
    startedAt: new Date().toISOString(),
    platform: process.platform,
    writerPid: process.pid,
    envNames: Object.keys(spec.env).toSorted(),
    configuredEnvNames: spec.configuredEnvNames,
    path: pathOf(spec.env),
    host: spec.host,
    fingerprints: fingerprintEnvironment(spec),
    ...details,
  };
}
