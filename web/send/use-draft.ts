import { useState } from 'react';

const drafts = new Map<string, unknown>();

/**
 * What the user has typed, kept while the pane is closed and from one run of the server to the next. It may hold a
 * secret, so it is not stored. Remount the caller to change `name`.
 */
export function useDraft<Value>(name: string, initial: () => Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (drafts.has(name) ? (drafts.get(name) as Value) : initial()));
  return [
    value,
    (next) => {
      drafts.set(name, next);
      setValue(next);
    },
  ];
}
