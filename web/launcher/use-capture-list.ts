import type { CaptureList } from '../../server/core/wire/library.ts';
import { type Resource, useResource } from '../api/use-resource.ts';

const POLL_MS = 1000;

/** Taps and other backends write to the data folder without telling us, so the list is read again and again. */
export function useCaptureList(query: string, limit: number): Resource<CaptureList> {
  return useResource(`/captures?${new URLSearchParams({ query, limit: String(limit) }).toString()}`, POLL_MS);
}
