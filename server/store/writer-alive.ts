import { uptime } from 'node:os';
import type { CaptureHeader } from '../core/capture/header.ts';

const CLOCK_SLACK_MS = 60_000;

/** Whether the process that began a capture still runs. A process id means nothing elsewhere, or after a restart. */
export function isWriterAlive({ writerPid, platform, startedAt, redacted }: CaptureHeader): boolean {
  const isSinceBoot = Date.parse(startedAt) >= Date.now() - uptime() * 1000 - CLOCK_SLACK_MS;
  if (writerPid === undefined || writerPid <= 0 || redacted || platform !== process.platform || !isSinceBoot)
    return false;
  try {
    return process.kill(writerPid, 0);
  } catch {
    return false;
  }
}
