import { useState } from 'react';

/** A preference that outlives the tab. A browser that forbids storage, as some do for `file:`, just forgets it. */
export function useStored<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const key = `stdioscope.${name}`;
  const [value, setValue] = useState(() => {
    try {
      return (JSON.parse(localStorage.getItem(key) ?? 'null') as Value | null) ?? initial;
    } catch {
      return initial;
    }
  });

  function store(next: Value): void {
    setValue(next);
    try {
      localStorage.setItem(key, JSON.stringify(next));
    } catch {
      // It still holds for this tab.
    }
  }

  return [value, store];
}
