import { type RefObject, useEffect, useState } from 'react';

/** The runs of text that are selected inside an element. Its labels, marks and symbols divide them and are no part of them. */
export function useSelectedText(container: RefObject<HTMLElement | null>): string[] {
  const [runs, setRuns] = useState<string[]>([]);

  useEffect(() => {
    function read(): void {
      const selection = getSelection();
      const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
      const selected = range && container.current?.contains(range.commonAncestorContainer) && range.cloneContents();
      if (selected)
        for (const divider of selected.querySelectorAll('dt, button, em, .invisible')) divider.replaceWith('\n');
      const next = (selected ? selected.textContent : '')
        .split('\n')
        .map((run) => run.trim())
        .filter(Boolean);
      setRuns((previous) => (previous.join('\n') === next.join('\n') ? previous : next));
    }
    document.addEventListener('selectionchange', read);
    return () => document.removeEventListener('selectionchange', read);
  }, [container]);

  return runs;
}
