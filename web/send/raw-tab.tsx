import { rawBytes } from '../../server/core/send/raw-bytes.ts';
import { formatSize } from '../../server/core/text/size.ts';
import { LINE_ENDINGS, type RawRequest } from '../../server/core/wire/send.ts';
import { api } from '../api/api.ts';
import { useResource } from '../api/use-resource.ts';
import { useCapture } from '../capture/capture-context.ts';
import { WireText } from '../ui/wire-text.tsx';
import { SendForm } from './send-form.tsx';
import { useDraft } from './use-draft.ts';
import { GrowingText } from './value-inputs.tsx';

const ENDING_NAMES = { '\n': String.raw`End with \n`, '\r\n': String.raw`End with \r\n`, '': 'No newline' };
const PREVIEW_LENGTH = 200;

export function RawTab() {
  const { path } = useCapture();
  const [raw, setRaw] = useDraft<RawRequest>('raw', () => ({ text: '', ending: '\n' }));
  const { value: history = [], reload } = useResource<RawRequest[]>('/raw-history');

  const aside = (
    <>
      <select
        aria-label="Line ending"
        value={ENDING_NAMES[raw.ending]}
        onChange={({ target }) => setRaw({ ...raw, ending: LINE_ENDINGS[target.selectedIndex] ?? '\n' })}
      >
        {LINE_ENDINGS.map((ending) => (
          <option key={ending}>{ENDING_NAMES[ending]}</option>
        ))}
      </select>
      <span className="muted number">{formatSize(rawBytes(raw.text + raw.ending).length)}</span>
    </>
  );
  return (
    <div className="stack">
      <SendForm label="Raw bytes" onSend={() => api.post(`${path}/raw`, raw).then(reload)} aside={aside}>
        <GrowingText
          aria-label="Bytes to send"
          placeholder='{"jsonrpc":"2.0","id":"raw-1","method":"ping"}'
          value={raw.text}
          onChange={({ target }) => setRaw({ ...raw, text: target.value })}
        />
        <p className="schema-field-hint">
          Sent as typed, valid or not. <code>\xNN</code> is one byte, such as <code>\xff</code> or <code>\x1b</code>.
        </p>
      </SendForm>
      {history.length > 0 && (
        <ul className="raw-history" aria-label="History">
          {history.map((entry) => (
            <li key={entry.text + ENDING_NAMES[entry.ending]}>
              <button type="button" className="truncate" title="Put back in the box" onClick={() => setRaw(entry)}>
                <WireText text={entry.text.slice(0, PREVIEW_LENGTH) + entry.ending} />
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
