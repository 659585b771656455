import { FlaskConical } from 'lucide-react';
import { HANDSHAKE_MATRIX, type HandshakeMatrix, type HandshakeTrial } from '../../server/core/wire/experiments.ts';
import { api } from '../api/api.ts';
import { useCapture, useFeature } from '../capture/capture-context.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Prose } from '../ui/prose.tsx';
import { Section } from '../ui/section.tsx';
import type { Tone } from '../ui/tone-icon.tsx';
import { useAction } from '../ui/use-action.ts';

const OUTCOMES: Record<HandshakeTrial['outcome'], [Tone, string]> = {
  connects: ['success', 'connect'],
  stalls: ['warning', 'connect late'],
  fails: ['error', 'cannot connect'],
};

export function HandshakeTrials() {
  const { path, confirmLaunch } = useCapture();
  const trials = useFeature<HandshakeMatrix>(HANDSHAKE_MATRIX);
  const tryAll = useAction(async () => {
    if (await confirmLaunch()) await api.post(`${path}/handshakes`);
  });
  const button = (
    <Button icon={FlaskConical} isBusy={tryAll.isBusy} onClick={tryAll.run}>
      Try the three handshakes
    </Button>
  );
  return (
    <Section title="Which hosts can connect" aside={button}>
      <div role="status">
        {trials ? (
          <ul className="stack">
            {trials.map(({ handshake, hosts, outcome, revision, detail }) => (
              <li key={handshake}>
                <Prose text={hosts} /> <Badge tone={OUTCOMES[outcome][0]}>{OUTCOMES[outcome][1]}</Badge>
                <p className="muted">
                  <Prose text={revision === undefined ? detail : `${detail} They agree on ${revision}.`} />
                </p>
              </li>
            ))}
          </ul>
        ) : (
          <p className="muted">
            Hosts open a session in three ways. Each is tried on a fresh process, and no tool is called.
          </p>
        )}
      </div>
    </Section>
  );
}
