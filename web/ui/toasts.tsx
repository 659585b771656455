import { Toast } from '@base-ui/react/toast';
import { X } from 'lucide-react';
import { Button, IconButton } from './button.tsx';
import { Prose } from './prose.tsx';
import { type Tone, ToneIcon } from './tone-icon.tsx';
import './toasts.css';

interface ToastContent {
  tone: Tone;
  text: string;
  action?: { label: string; onClick: () => void };
}

const TOAST_MS = 10_000;
const manager = Toast.createToastManager<ToastContent>();

export function showToast(content: ToastContent): void {
  manager.add({ data: content });
}

function ToastList() {
  return Toast.useToastManager<ToastContent>().toasts.map((toast) => {
    if (!toast.data) return null;
    const { tone, text, action } = toast.data;
    return (
      <Toast.Root key={toast.id} toast={toast} className="toast" data-tone={tone}>
        <ToneIcon tone={tone} />
        <Toast.Title render={<p />}>
          <Prose text={text} />
        </Toast.Title>
        {action && (
          <Toast.Close render={<Button onClick={action.onClick} />} aria-hidden={false}>
            {action.label}
          </Toast.Close>
        )}
        <IconButton label="Dismiss" icon={X} onClick={() => manager.close(toast.id)} />
      </Toast.Root>
    );
  });
}

export function Toasts() {
  return (
    <Toast.Provider toastManager={manager} timeout={TOAST_MS}>
      <Toast.Portal>
        <Toast.Viewport className="toasts">
          <ToastList />
        </Toast.Viewport>
      </Toast.Portal>
    </Toast.Provider>
  );
}
