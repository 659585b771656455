import { captureHash } from '../../core/wire/address.ts';
import { startBackend } from '../../http/backend.ts';
import type { OpenCapture } from '../../http/open-capture.ts';
import { Workspace } from '../../http/workspace.ts';
import type { Plan } from '../../probe/conversation.ts';
import { onInterrupt } from '../../process/interrupt.ts';
import type { PageOptions } from '../options/page.ts';
import { tell } from '../terminal/tell.ts';

/** A machine may have no browser, and the link has been printed. */
async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import('open');
  await open(url).then(
    (browser) => browser.on('error', () => {}),
    () => {},
  );
}

/** Serves the page until we are interrupted. The link leads to the capture that `first` gives, or to the launcher. */
export async function servePage(
  options: PageOptions & { plan?: Plan },
  first?: (workspace: Workspace) => OpenCapture | Promise<OpenCapture>,
): Promise<void> {
  const workspace = new Workspace({ plan: options.plan ?? {}, reruns: options.rerun });
  const backend = await startBackend(workspace, options.port);
  let hash = '';
  try {
    if (first) hash = captureHash((await first(workspace)).id);
  } catch (error) {
    await backend.close();
    throw error;
  }
  onInterrupt(() => backend.close());

  process.stdout.write(`${backend.url}${hash}\n`);
  tell('stdioscope is at the link above. Ctrl-C stops it, and every server that it started.');
  if (options.open) await openBrowser(backend.ticketUrl + hash);
}
