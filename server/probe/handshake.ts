import type { Handshake } from '../core/capture/format.ts';
import { errorOf } from '../core/protocol/message.ts';
import { type Era, ERROR_CODE, LATEST_LEGACY_REVISION } from '../core/protocol/methods.ts';
import type { JsonObject } from '../core/text/json.ts';
import { type Client, CLIENT_INFO, type WaitOptions } from './client.ts';
import type { Outcome } from './waits.ts';

/** How long a host that speaks both eras gives `server/discover` before it falls back. */
const PROBE_WAIT_MS = 5000;

const isOpen = ({ run }: Client): boolean => run.analysis.session.revision !== undefined;

/** The request that opens a session in an era. */
export function handshakeRequest(client: Client, era: Era): JsonObject {
  if (era === 'modern') return client.compose('server/discover', undefined, era);
  const params = {
    protocolVersion: LATEST_LEGACY_REVISION,
    capabilities: client.capabilities,
    clientInfo: CLIENT_INFO,
  };
  return client.compose('initialize', params, era);
}

async function initialize(client: Client, options: WaitOptions): Promise<Outcome> {
  const outcome = await client.ask(handshakeRequest(client, 'legacy'), options);
  if (client.run.analysis.session.era === 'legacy') client.notify('notifications/initialized');
  return outcome;
}

function discover(client: Client, options: WaitOptions): Promise<Outcome> {
  return client.ask(handshakeRequest(client, 'modern'), options);
}

async function probe(client: Client, options: WaitOptions): Promise<void> {
  const timeoutMs = Math.min(options.timeoutMs ?? client.run.analysis.header.timeoutMs, PROBE_WAIT_MS);
  const outcome = await discover(client, { timeoutMs });
  // This error shows that the server is modern, so the specification rules out falling back.
  const isModern = outcome.kind === 'error' && errorOf(outcome.reply)?.['code'] === ERROR_CODE.unsupportedVersion;
  if (!isOpen(client) && !isModern && outcome.kind !== 'ended') await initialize(client, options);
}

/** True when the session is open. */
export async function shakeHands(client: Client, handshake: Handshake, options: WaitOptions = {}): Promise<boolean> {
  if (handshake === 'probe') await probe(client, options);
  else if (handshake === 'modern') await discover(client, options);
  else if (handshake !== 'none') {
    const { kind } = await initialize(client, options);
    if (handshake === 'auto' && kind === 'error') await discover(client, options);
  }
  return isOpen(client);
}

/** Asks for log notifications at a level and above. A legacy server that does not declare `logging` is not asked. */
export async function setLogLevel(client: Client, level: string): Promise<void> {
  client.logLevel = level;
  const { era, serverCapabilities } = client.run.analysis.session;
  if (era === 'legacy' && serverCapabilities?.['logging']) await client.request('logging/setLevel', { level });
}
