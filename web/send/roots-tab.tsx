import { TALK, type TalkState } from '../../server/core/wire/send.ts';
import { api } from '../api/api.ts';
import { useCapture, useFeature } from '../capture/capture-context.ts';
import { WireText } from '../ui/wire-text.tsx';
import { SendForm } from './send-form.tsx';
import { useDraft } from './use-draft.ts';
import { GrowingText } from './value-inputs.tsx';

export function RootsTab() {
  const { path } = useCapture();
  const roots = useFeature<TalkState>(TALK)?.roots ?? [];
  const [text, setText] = useDraft('roots', () => roots.join('\n'));
  // Windows' "Copy as path" adds the quotes.
  const folders = text.split('\n').flatMap((line) => line.trim().replace(/^"(.*)"$/, '$1') || []);
  const aside = (
    <output className="muted">
      <WireText text={roots.length === 0 ? 'No roots are offered.' : `Offered: ${roots.join(', ')}`} />
    </output>
  );
  return (
    <SendForm label="Roots" onSend={() => api.put(`${path}/roots`, { folders })} aside={aside}>
      <GrowingText aria-label="Folders" value={text} onChange={({ target }) => setText(target.value)} />
      <p className="schema-field-hint">
        The folders to offer when the server asks for <code>roots/list</code>, one a line (Shift+Enter).
      </p>
    </SendForm>
  );
}
