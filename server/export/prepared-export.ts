import { readFileSync } from 'node:fs';
import { embed } from '../core/capture/embedded.ts';
import type { RedactionOptions } from '../core/redaction/options.ts';
import { PASSES, redactCapture, type Redaction } from '../core/redaction/redact-capture.ts';
import { UserError } from '../core/user-error.ts';
import type { ExportFormat, PreviewPage } from '../core/wire/share.ts';
import { installedFile } from '../process/installed-file.ts';
import type { FollowedCapture } from '../store/followed-capture.ts';
import { markdownReport } from './markdown-report.ts';
import { previewPage } from './preview.ts';
import { ScratchFile } from './scratch-file.ts';
import { snapshotOf } from './snapshot.ts';

/** A shared page holds its capture in memory, and analyses it whenever it is opened. */
const MAX_HTML_CAPTURE_BYTES = 50e6;

interface Control {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress: (done: number) => void;
}

/** A redacted capture. Every format is made from it alone, so none can hold more than it does. */
export class PreparedExport {
  readonly redaction: Redaction;
  readonly #scratch: ScratchFile;
  readonly #followed: FollowedCapture;

  private constructor(redaction: Redaction, scratch: ScratchFile, followed: FollowedCapture) {
    this.#followed = followed;
    this.redaction = redaction;
    this.#scratch = scratch;
  }

  /** Of as much of the capture as has been read by now. */
  static async of(followed: FollowedCapture, options: RedactionOptions, control: Control): Promise<PreparedExport> {
    const { size } = followed;
    let bytesRead = 0;
    const original = snapshotOf(followed, (bytes) => {
      control.signal?.throwIfAborted();
      control.onProgress((bytesRead += bytes) / (size * PASSES));
    });
    const scratch = new ScratchFile();
    try {
      return new PreparedExport(await redactCapture(original, scratch, options), scratch, followed);
    } catch (error) {
      scratch.close();
      throw error;
    }
  }

  get size(): number {
    return this.#scratch.size;
  }

  get htmlRefusal(): string | undefined {
    if (this.size <= MAX_HTML_CAPTURE_BYTES) return undefined;
    return (
      `The redacted capture is ${Math.ceil(this.size / 1e6)} MB, and an HTML file holds at most ${MAX_HTML_CAPTURE_BYTES / 1e6} MB. ` +
      'Share it as a capture (.jsonl), which `stdioscope open` shows, or as a Markdown report (.md).'
    );
  }

  get markdown(): string {
    return markdownReport(this.redaction);
  }

  preview(page: number, onlyChanged: boolean): PreviewPage {
    return previewPage(this.redaction, this.#followed, page, onlyChanged);
  }

  contents(format: ExportFormat): Iterable<string | Uint8Array> {
    if (format === 'capture') return this.#scratch.slices();
    if (format === 'markdown') return [this.markdown];
    if (this.htmlRefusal) throw new UserError(this.htmlRefusal);
    return [embed(readFileSync(installedFile('page.html'), 'utf8'), this.#scratch.read(0, this.size))];
  }

  close(): void {
    this.#scratch.close();
  }
}
