import type { FastifyInstance } from 'fastify';
import type { WebSocket } from '@fastify/websocket';
import { parseJson } from '../../core/text/json.ts';
import { messageOf } from '../../core/user-error.ts';
import { Feed } from '../../core/view/feed.ts';
import { commandSchema, type Frame } from '../../core/wire/feed.ts';
import type { OpenCapture } from '../open-capture.ts';
import type { Workspace } from '../workspace.ts';

const POLICY_VIOLATION = 1008;
/** A tab that asks for frames and reads none is dropped. It connects again by itself. */
const MAX_UNREAD_BYTES = 32e6;

const toByteText = ({ buffer, byteOffset, length }: Uint8Array): string =>
  Buffer.from(buffer, byteOffset, length).toString('latin1');

function send(socket: WebSocket, frame: Frame): void {
  if (socket.bufferedAmount > MAX_UNREAD_BYTES) socket.terminate();
  else socket.send(JSON.stringify(frame));
}

function fail(socket: WebSocket, error: unknown): void {
  send(socket, { failure: messageOf(error) });
  socket.close();
}

function serveFeed(socket: WebSocket, open: OpenCapture): void {
  const { capture, analysis } = open.followed;
  const feed = new Feed({
    capture: { capture, analysis, toByteText },
    standing: () => open.standing,
    send: (frame) => send(socket, frame),
    nowMs: () => performance.now(),
    later(task, delayMs) {
      // One tab's failure must not end the backend, and with it every server.
      const guarded = (): void => {
        try {
          task();
        } catch (error) {
          fail(socket, error);
        }
      };
      if (delayMs > 0) {
        const timer = setTimeout(guarded, delayMs);
        return () => clearTimeout(timer);
      }
      const immediate = setImmediate(guarded);
      return () => clearImmediate(immediate);
    },
  });
  const stopListening = open.onChange(() => (open.closedFor ? fail(socket, open.closedFor) : feed.touch()));

  socket.on('message', (data: Buffer) => {
    const command = commandSchema.safeParse(parseJson(data.toString())).data;
    if (command) feed.command(command);
    else socket.close(POLICY_VIOLATION, 'Not a command');
  });
  socket.on('close', () => {
    stopListening();
    feed.close();
  });
}

export function feedRoutes(api: FastifyInstance, workspace: Workspace): void {
  api.get('/captures/:id/feed', { websocket: true }, async (socket, request) => {
    // The first commands wait in the socket until there is a feed to take them.
    socket.pause();
    try {
      const capture = await workspace.captureOf(request);
      if (socket.readyState === socket.OPEN) serveFeed(socket, capture);
    } catch (error) {
      fail(socket, error);
    }
    socket.resume();
  });
}
