import type { ApiFailure } from '../../server/core/wire/failure.ts';

/** It stays in the address, so that a reload or a copied link works. */
const token = new URLSearchParams(location.search).get('token') ?? '';

class ApiError extends Error {
  /** Undefined when the backend could not be reached. */
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

/** For where no header can be sent: the WebSocket, and a link to a download. */
export function urlWithToken(path: string): URL {
  const url = new URL(`/api${path}`, location.href);
  url.searchParams.set('token', token);
  return url;
}

/** Calls the backend at a path under `/api`. A body is sent as JSON, unless it is a Blob. */
export async function request(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  const headers = new Headers({ authorization: `Bearer ${token}` });
  const isBlob = body instanceof Blob;
  if (body !== undefined) headers.set('content-type', isBlob ? 'application/octet-stream' : 'application/json');
  const response = await fetch(`/api${path}`, {
    method,
    headers,
    body: isBlob ? body : JSON.stringify(body),
    signal,
  }).catch((error: unknown) => {
    throw signal?.aborted ? error : new ApiError('stdioscope is not running any more. Start it again in a terminal.');
  });
  if (response.ok) return response;
  const failure = (await response.json()) as ApiFailure;
  throw new ApiError(failure.message, response.status);
}

async function call<Reply>(...args: Parameters<typeof request>): Promise<Reply> {
  const text = await (await request(...args)).text();
  return JSON.parse(text || 'null') as Reply;
}

/** `Reply` is the route's type in `server/core/wire`. */
export const api = {
  get: <Reply>(path: string, signal?: AbortSignal) => call<Reply>('GET', path, undefined, signal),
  post: <Reply = null>(path: string, body: unknown = {}, signal?: AbortSignal) =>
    call<Reply>('POST', path, body, signal),
  put: <Reply = null>(path: string, body: unknown) => call<Reply>('PUT', path, body),
  delete: (path: string) => call<null>('DELETE', path),
};
