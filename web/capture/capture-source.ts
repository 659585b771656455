import type { Stream } from '../../server/core/capture/format.ts';
import type { Command, Frame } from '../../server/core/wire/feed.ts';

export interface Connection {
  send(command: Command): void;
  close(): void;
}

export interface ConnectionListener {
  /** A fresh feed, which remembers no earlier command. It comes again after each drop. */
  onOpen(): void;
  onFrame(frame: Frame): void;
  onDrop(): void;
}

/** Where the page gets a capture from: the backend, or its own memory. */
export interface CaptureSource {
  id: string;
  isReadOnly: boolean;
  connect(listener: ConnectionListener): Connection;
  readBytes(stream: Stream, offset: number, length: number): Promise<Uint8Array>;
}
