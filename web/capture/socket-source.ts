import type { Frame } from '../../server/core/wire/feed.ts';
import { request, urlWithToken } from '../api/api.ts';
import type { CaptureSource } from './capture-source.ts';

const RETRY_MS = 1000;

export function socketSource(id: string): CaptureSource {
  const url = urlWithToken(`/captures/${id}/feed`);
  url.protocol = 'ws:';

  return {
    id,
    isReadOnly: false,

    connect(listener) {
      const listening = new AbortController();
      const { signal } = listening;
      let retry: number | undefined;
      let socket = open();

      function open(): WebSocket {
        const opened = new WebSocket(url);
        opened.addEventListener('open', () => listener.onOpen(), { signal });
        opened.addEventListener('message', ({ data }) => listener.onFrame(JSON.parse(String(data)) as Frame), {
          signal,
        });
        opened.addEventListener('close', onClose, { signal });
        return opened;
      }

      function onClose(): void {
        listener.onDrop();
        retry = window.setTimeout(() => (socket = open()), RETRY_MS);
      }

      return {
        send(command) {
          if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
        },
        close() {
          listening.abort();
          clearTimeout(retry);
          socket.close();
        },
      };
    },

    async readBytes(stream, offset, length) {
      const response = await request('GET', `/captures/${id}/bytes?stream=${stream}&offset=${offset}&length=${length}`);
      return new Uint8Array(await response.arrayBuffer());
    },
  };
}
