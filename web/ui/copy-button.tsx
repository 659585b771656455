import { Check, Copy } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button, type ButtonProps } from './button.tsx';
import { useAction } from './use-action.ts';

const CONFIRM_MS = 1500;

interface CopyButtonProps extends Pick<ButtonProps, 'variant' | 'disabled'> {
  /** The text, or a way to get it at the time of the click. */
  text: string | (() => string | Promise<string>);
  label?: string;
}

export function CopyButton({ text, label = 'Copy', variant = 'quiet', disabled }: CopyButtonProps) {
  const [isCopied, setIsCopied] = useState(false);
  const copy = useAction(async () => {
    // Safari lets only a write that starts within the click through, so the text goes in as a promise.
    const ready = Promise.resolve(typeof text === 'string' ? text : text());
    const blob = ready.then((content) => new Blob([content], { type: 'text/plain' }));
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
    setIsCopied(true);
  });

  useEffect(() => {
    const timer = isCopied ? setTimeout(() => setIsCopied(false), CONFIRM_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);

  return (
    <Button variant={variant} icon={isCopied ? Check : Copy} disabled={disabled} onClick={copy.run}>
      <span aria-live="polite">{isCopied ? 'Copied' : label}</span>
    </Button>
  );
}
