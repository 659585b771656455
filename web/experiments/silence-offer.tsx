import { FlaskConical } from 'lucide-react';
import { EXPERIMENTING, type SilenceOffer as Offer } from '../../server/core/wire/experiments.ts';
import { api } from '../api/api.ts';
import { useLoaded } from '../api/use-resource.ts';
import { useCapture, useFeature } from '../capture/capture-context.ts';
import { useNowUs } from '../capture/use-now.ts';
import { Button } from '../ui/button.tsx';
import { Prose } from '../ui/prose.tsx';
import { useAction } from '../ui/use-action.ts';

const ASK_EVERY_MS = 1000;

/** The backend knows whether experiments can tell more. It is asked each second of a wait, and at each new verdict. */
function useOffer(): Offer | undefined {
  const { path, state, isReadOnly } = useCapture();
  const { verdict, findings } = state.report;
  const nowUs = useNowUs(ASK_EVERY_MS);
  const isWaiting = state.waiting.oldest !== undefined && state.session.revision === undefined;
  const key = JSON.stringify([findings.map(({ id, message }) => id + message), state.isLive, isWaiting && nowUs]);
  const isWorthAsking = !isReadOnly && (isWaiting || verdict !== null);
  const offer = useLoaded(key, async (signal) =>
    isWorthAsking ? api.get<Offer>(`${path}/silence`, signal) : undefined,
  );
  return isWorthAsking ? offer.value : undefined;
}

export function SilenceOffer() {
  const { path, confirmLaunch } = useCapture();
  const announcement = useFeature<string>(EXPERIMENTING);
  const offer = useOffer();
  const explain = useAction(async () => {
    if (await confirmLaunch()) await api.post(`${path}/silence`);
  });
  if (!offer?.canExplain && announcement === undefined)
    return offer?.outcome && <span role="status">{offer.outcome}</span>;
  return (
    <>
      <span role="status" className="muted">
        <Prose text={announcement ?? 'Starts the server again, and calls no tool.'} />
      </span>
      <Button
        variant="primary"
        icon={FlaskConical}
        isBusy={explain.isBusy || announcement !== undefined}
        onClick={explain.run}
      >
        Explain the silence
      </Button>
    </>
  );
}
