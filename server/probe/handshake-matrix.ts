import type { Analysis } from '../core/analysis.ts';
import { duration } from '../core/report/wording.ts';
import type { HandshakeMatrix, HandshakeTrial } from '../core/wire/experiments.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import { shakeHands } from './handshake.ts';
import { hasCrashed, sideBySide } from './side-by-side.ts';
import { withTrial } from './trial.ts';

const DEFAULT_WAIT_MS = 10_000;

const KINDS_OF_HOST: Pick<HandshakeTrial, 'handshake' | 'hosts'>[] = [
  { handshake: 'legacy', hosts: 'Hosts that send `initialize`' },
  { handshake: 'modern', hosts: 'Hosts that send only `server/discover`' },
  { handshake: 'probe', hosts: 'Hosts that try `server/discover`, then `initialize`' },
];

function judge(analysis: Analysis): Pick<HandshakeTrial, 'outcome' | 'revision' | 'detail'> {
  const { revision, attempts } = analysis.session;
  const { verdict } = analysis.report();
  const [first, last] = [attempts[0]?.exchange, attempts.at(-1)?.exchange];
  // Our client reads a damaged reply. A host does not.
  const isReadable =
    attempts.some(({ exchange }) => exchange.reply && exchange.reply.fate.damage === undefined) &&
    last?.reply?.fate.damage === undefined;
  if (revision === undefined || !isReadable || !first || !last) {
    return { outcome: 'fails', detail: verdict?.message ?? 'The server did not complete the handshake.' };
  }
  if (first === last) return { outcome: 'connects', revision, detail: `The server accepts \`${first.method}\`.` };
  if (first.reply)
    return { outcome: 'connects', revision, detail: 'They fall back to `initialize`, which the server accepts.' };
  const detail = `The server ignores \`server/discover\`, so they wait ${duration(last.sentUs - first.sentUs)} before they fall back.`;
  return { outcome: 'stalls', revision, detail };
}

/** Opens a session in each of the three ways that hosts do, each on a fresh process. */
export function tryHandshakes(
  spec: LaunchSpec,
  { timeoutMs = DEFAULT_WAIT_MS, signal }: { timeoutMs?: number; signal?: AbortSignal } = {},
): Promise<HandshakeMatrix> {
  const trials = KINDS_OF_HOST.map(
    (kind) => () =>
      withTrial(spec, { timeoutMs, signal, handshake: kind.handshake }, async (client, run) => {
        await shakeHands(client, kind.handshake);
        // Until the client hangs up, the analysis allows for it trying the other era.
        run.closeStdin();
        return {
          value: { ...kind, ...judge(run.analysis), afterMs: Math.round(run.nowUs / 1000) },
          hasCrashed: hasCrashed(run),
        };
      }),
  );
  return sideBySide(spec, trials);
}
