import { EMBEDDED_ID } from '../../server/core/capture/embedded.ts';

/** The base64 of the capture that a shared file holds. */
export const embeddedCapture = document.getElementById(EMBEDDED_ID)?.textContent;

/** Whether a backend served the page. A shared file has none, also when it is put on a web server. */
export const isServed = embeddedCapture === undefined && location.protocol !== 'file:';
