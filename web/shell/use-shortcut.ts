import { useEffect, useEffectEvent } from 'react';

const TAKES_KEYS = 'input, textarea, select, [contenteditable]:not([aria-readonly]), [role=dialog], [role=menu]';

/** A single key that works anywhere, except while typing or in a dialog or menu. */
export function useShortcut(key: string, perform: () => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== key || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
    event.preventDefault();
    perform();
  });

  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}
