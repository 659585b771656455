import type { Finding } from '../../core/report/finding.ts';
import { UserError } from '../../core/user-error.ts';
import type { FollowedCapture } from '../../store/followed-capture.ts';
import { callsOf, readScript, type Script } from '../replay/script.ts';
import { distinct, type Sighting, sightingsOf } from './sightings.ts';

/** Each costs a search of the trace. */
const MAX_SIGHTINGS = 8;

/** The different outputs that a finding gathers, its first evidence first. */
export function wantedFor({ analysis }: FollowedCapture, { rule }: Finding): Sighting[] {
  return distinct(sightingsOf(analysis, rule)).slice(0, MAX_SIGHTINGS);
}

/** The requests beyond handshake and lists that the client made before a row. They may have side effects. */
export function callsBefore(followed: FollowedCapture, row: number): string[] {
  return callsOf(readScript(followed, true, row)).map(({ name, count }) => (count > 1 ? `${name} ×${count}` : name));
}

export function lastRowOf(followed: FollowedCapture, findings: Finding[]): number {
  return Math.max(0, ...findings.flatMap((finding) => wantedFor(followed, finding)).map(({ row }) => row));
}

/** What to say to the traced server: the handshake and lists, or everything up to the last of the offending bytes. */
export function scriptFor(followed: FollowedCapture, findings: Finding[], repeatsCalls: boolean): Script {
  const upToBytes = repeatsCalls ? readScript(followed, true, lastRowOf(followed, findings)) : undefined;
  if (upToBytes && callsOf(upToBytes).length > 0) return upToBytes;
  try {
    return readScript(followed, false);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // Plain JSON-RPC has no handshake, so the server is only started.
    return { ...readScript(followed, true, 0), handshake: 'none' };
  }
}
