import { Braces, RefreshCw } from 'lucide-react';
import { useMemo } from 'react';
import { type Offer, offersOf } from '../../server/core/send/offers.ts';
import { initialObject } from '../../server/core/send/schema-shape.ts';
import { visible } from '../../server/core/text/visible.ts';
import { TALK, type TalkState } from '../../server/core/wire/send.ts';
import { api } from '../api/api.ts';
import { useCapture, useFeature } from '../capture/capture-context.ts';
import { Badge } from '../ui/badge.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { useAction } from '../ui/use-action.ts';
import { ObjectForm, SchemaProblem } from './object-form.tsx';
import { SendForm, useCanSend } from './send-form.tsx';
import { useDraft } from './use-draft.ts';

interface OfferTabProps {
  onSend: (json: string) => Promise<unknown>;
  onEdit: (json: string) => void;
}

/** A changed schema starts afresh. The form would not show a member that it has lost, but would still send it. */
const draftNameOf = ({ key, schema }: Offer): string => `${key} ${JSON.stringify(schema)}`;

function OfferForm({ offer, onSend, onEdit }: OfferTabProps & { offer: Offer }) {
  const { name, description, schema, isDestructive, request } = offer;
  const [json, setJson] = useDraft(draftNameOf(offer), () => initialObject(schema));
  const aside = (
    <>
      <Button variant="quiet" icon={Braces} onClick={() => onEdit(request(json))}>
        Edit as JSON
      </Button>
      <SchemaProblem schema={schema} json={json} />
    </>
  );
  return (
    <SendForm label={name} onSend={async () => onSend(request(json))} aside={aside}>
      {(description || isDestructive) && (
        <p className="offer-description muted" title={description}>
          {isDestructive && <Badge tone="warning">destructive</Badge>} {description}
        </p>
      )}
      <ObjectForm schema={schema} json={json} onChange={setJson} />
    </SendForm>
  );
}

/** Pick what the server listed, and fill in its arguments. */
export function OfferTab(props: OfferTabProps) {
  const { path, state } = useCapture();
  const canSend = useCanSend();
  const areListsStale = useFeature<TalkState>(TALK)?.areListsStale;
  const [chosenKey, setChosenKey] = useDraft('offer', () => '');
  const reload = useAction(() => api.post(`${path}/lists`));
  const groups = useMemo(() => offersOf(state.lists), [state.lists]);
  const offer = groups.flatMap(({ offers }) => offers).find(({ key }) => key === chosenKey) ?? groups[0]?.offers[0];

  return (
    <div className="stack">
      <div className="offer-picker">
        {offer ? (
          <select
            aria-label="Tool, prompt or resource"
            value={offer.key}
            onChange={({ target }) => setChosenKey(target.value)}
          >
            {groups.map(({ title, offers }) => (
              <optgroup key={title} label={title}>
                {offers.map(({ key, name }) => (
                  <option key={key} value={key}>
                    {visible(name)}
                  </option>
                ))}
              </optgroup>
            ))}
          </select>
        ) : (
          <p className="muted">The server has listed no tools, prompts or resources. Use JSON or Raw.</p>
        )}
        <IconButton
          label="Reload the lists"
          icon={RefreshCw}
          disabled={!canSend}
          isBusy={reload.isBusy}
          onClick={reload.run}
        />
      </div>
      {areListsStale && canSend && (
        <Notice tone="info">The server says that its lists have changed. Reload them.</Notice>
      )}
      {offer && <OfferForm key={draftNameOf(offer)} offer={offer} {...props} />}
    </div>
  );
}
