import { useSyncExternalStore } from 'react';
import { captureHash, captureIdOf } from '../../server/core/wire/address.ts';

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

/** The id of the capture in the address, or undefined on the launcher. */
export function useRoute(): string | undefined {
  return useSyncExternalStore(subscribe, () => captureIdOf(location.hash));
}

export function openCapture(id: string): void {
  location.hash = captureHash(id);
}

export function openLauncher(): void {
  location.hash = '#/';
}
