import { Capture } from '../../server/core/capture/capture.ts';
import { messageOf } from '../../server/core/user-error.ts';
import { Feed } from '../../server/core/view/feed.ts';
import type { Standing } from '../../server/core/wire/capture-state.ts';
import type { CaptureSource } from './capture-source.ts';

const SLICE_BYTES = 1 << 20;
const latin1 = new TextDecoder('latin1');

const STANDING: Omit<Standing, 'indexed'> = {
  name: null,
  isInLibrary: false,
  isLive: false,
  readFailure: null,
  run: null,
  launchNeeds: { consent: true, envNames: [] },
  successor: null,
  features: {},
};

function later(task: () => void, delayMs: number): () => void {
  const timer = setTimeout(task, delayMs);
  return () => clearTimeout(timer);
}

/** A capture file that the page holds and analyses by itself, with the same core and the same feed as the backend. */
export function memorySource(id: string, load: () => Promise<Uint8Array>): CaptureSource {
  let capture: Capture | undefined;
  return {
    id,
    isReadOnly: true,
    readBytes: async (stream, offset, length) => capture?.readBytes(stream, offset, length) ?? new Uint8Array(),

    connect(listener) {
      let feed: Feed | undefined;
      let isClosed = false;

      async function index(): Promise<void> {
        const bytes = await load();
        const indexing = (capture = new Capture((position, length) => bytes.subarray(position, position + length)));
        let done = 0;
        const standing = () => ({ ...STANDING, indexed: Math.min(1, done / bytes.length) });
        do {
          indexing.write(bytes.subarray(done, (done += SLICE_BYTES)));
          if (done >= bytes.length) indexing.end();
          if (!feed && indexing.analysis) {
            feed = new Feed({
              capture: { capture: indexing, analysis: indexing.analysis, toByteText: (some) => latin1.decode(some) },
              standing,
              // A copy, as over the socket, so that the page holds nothing that the analysis goes on to change.
              send: (frame) => listener.onFrame(structuredClone(frame)),
              nowMs: () => performance.now(),
              later,
            });
            listener.onOpen();
          }
          feed?.touch();
          await new Promise((resolve) => setTimeout(resolve));
          if (isClosed) return;
        } while (done < bytes.length);
      }

      index().catch((error: unknown) => listener.onFrame({ failure: messageOf(error) }));
      return {
        send: (command) => feed?.command(command),
        close() {
          isClosed = true;
          feed?.close();
          feed = undefined;
        },
      };
    },
  };
}
