import { fromUint8Array, toUint8Array } from 'js-base64';
import { UserError } from '../user-error.ts';

/** The id of the element that holds a shared page's capture, as base64, which can close no tag. */
export const EMBEDDED_ID = 'capture';

const OPENING = `<script type="application/octet-stream" id="${EMBEDDED_ID}">`;
const CLOSING = '</script>';

/** The page with a capture file inside it. */
export function embed(page: string, capture: Uint8Array): string {
  // The page's own script may mention the tag, so only the last one counts.
  const at = page.lastIndexOf('</body>');
  if (at < 0) throw new Error('The page has no body to hold the capture.');
  return page.slice(0, at) + OPENING + fromUint8Array(capture) + CLOSING + page.slice(at);
}

/** Whether a file that begins with these bytes is HTML, and so no bare capture. */
export function isHtml(start: Uint8Array): boolean {
  return /^\s*</.test(new TextDecoder().decode(start.subarray(0, 256)));
}

/** The capture file inside a shared page. */
export function extract(html: string): Uint8Array {
  const start = html.lastIndexOf(OPENING);
  if (start < 0) throw new UserError('This HTML file holds no capture. Only one that stdioscope shared can be opened.');
  const end = html.indexOf(CLOSING, start);
  const base64 = html.slice(start + OPENING.length, end);
  if (end < 0 || /[^\w+/=\s]/.test(base64)) {
    throw new UserError('The capture in this HTML file is cut short or damaged. Ask for the file again.');
  }
  return toUint8Array(base64);
}
