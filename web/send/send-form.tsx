import { SendHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCapture } from '../capture/capture-context.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { Prose } from '../ui/prose.tsx';
import { useAction } from '../ui/use-action.ts';

interface SendFormProps {
  label: string;
  onSend: () => Promise<unknown>;
  /** Next to the button. */
  aside?: ReactNode;
  children: ReactNode;
}

export function useCanSend(): boolean {
  return useCapture().state.run?.isStdinOpen ?? false;
}

/** Fields over a Send button. Ctrl+Enter or ⌘Enter sends from any of them. */
export function SendForm({ label, onSend, aside, children }: SendFormProps) {
  const canSend = useCanSend();
  const send = useAction(onSend, { showsError: true });
  return (
    <form
      className="stack"
      aria-label={label}
      onSubmit={(event) => {
        event.preventDefault();
        if (canSend) send.run();
      }}
      onKeyDownCapture={(event) => {
        if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        event.stopPropagation();
        if (!event.repeat) event.currentTarget.requestSubmit();
      }}
    >
      {children}
      {send.error && (
        <Notice tone="error">
          <Prose text={send.error} />
        </Notice>
      )}
      <div className="send-actions">
        <Button type="submit" variant="primary" icon={SendHorizontal} disabled={!canSend} title="Ctrl+Enter or ⌘Enter">
          Send
        </Button>
        {aside}
      </div>
    </form>
  );
}
