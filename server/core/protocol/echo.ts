import { SYMMETRIC_METHODS } from './exchanges.ts';
import type { Message } from './message.ts';

const REMEMBERED = 256;
const COMPARED_CHARACTERS = 4096;

/** Recognises the client's own messages when they come back on stdout. */
export class EchoDetector {
  readonly #recent: { method: string | undefined; text: string }[] = [];
  readonly #methods = new Set<string | undefined>();
  #count = 0;
  #hasEchoed = false;

  remember({ method, frame }: Message): void {
    const text = frame.text.length > COMPARED_CHARACTERS ? '' : frame.text;
    this.#recent[this.#count++ % REMEMBERED] = { method, text };
    if (this.#methods.size < REMEMBERED) this.#methods.add(method);
  }

  /** `isMcp` because MCP gives each method a direction, so even a re-serialised copy cannot be the server's own. */
  isEcho({ method, frame }: Message, isMcp: boolean): boolean {
    // Some servers send `notifications/initialized` of their own accord.
    const isAmbiguous =
      method === undefined || SYMMETRIC_METHODS.test(method) || method === 'notifications/initialized';
    if ((isAmbiguous && !this.#hasEchoed) || !this.#methods.has(method)) return false;
    const isEcho =
      (isMcp && !isAmbiguous) || this.#recent.some((sent) => sent.method === method && sent.text === frame.text);
    this.#hasEchoed ||= isEcho;
    return isEcho;
  }
}
