import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import {
  REMOVAL_KINDS,
  REMOVAL_LABELS,
  type RedactionOptions,
  type RemovalCounts,
} from '../../core/redaction/options.ts';
import { formatCount } from '../../core/text/count.ts';
import { visible } from '../../core/text/visible.ts';
import { messageOf, UserError } from '../../core/user-error.ts';
import { EXPORT_FORMATS, type ExportFormat, FILE_ENDINGS } from '../../core/wire/share.ts';
import { checkOutput, writeWhole } from '../../export/output-file.ts';
import { PreparedExport } from '../../export/prepared-export.ts';
import { FollowedCapture } from '../../store/followed-capture.ts';
import type { ExportOptions } from '../commands/export.ts';
import { tell } from '../terminal/tell.ts';

const STDOUT = '-';
const QUIET_MS = 500;
/** The part of the time that goes to reading the original. */
const READING = 0.25;

function formatOf({ out, format }: ExportOptions): ExportFormat {
  const found = format ?? EXPORT_FORMATS.find((name) => FILE_ENDINGS[name].includes(extname(out).toLowerCase()));
  if (found) return found;
  if (out === STDOUT) throw new UserError('Say what to write to stdout: --format capture, html or markdown.');
  throw new UserError(`Cannot tell the format from "${out}". End it in .jsonl, .html or .md, or give --format.`);
}

function redactionOf({ keepContent, structureOnly, redact = [] }: ExportOptions): RedactionOptions {
  if (redact.some((text) => text.trim() === '')) throw new UserError('--redact needs some text, and was given none.');
  return { mode: structureOnly ? 'structure-only' : keepContent ? 'keep-content' : 'default', redact, keep: [] };
}

/** One line that is redrawn in a terminal, and a line for each fifth in a log. A quick export shows none. */
function progressPrinter(): (done: number) => void {
  const { stderr } = process;
  const quietUntil = performance.now() + QUIET_MS;
  const step = stderr.isTTY ? 1 : 20;
  let shown = 0;
  return (done) => {
    const percent = Math.floor((done * 100) / step) * step;
    if (percent === shown || performance.now() < quietUntil) return;
    shown = percent;
    if (stderr.isTTY) stderr.write(percent < 100 ? `Redacting… ${percent}%\r` : '\u001b[K');
    else tell(`Redacting… ${percent}%`);
  };
}

function formatCounts(counts: RemovalCounts): string {
  const rows = REMOVAL_KINDS.filter((kind) => counts[kind]).map(
    (kind) => `  ${REMOVAL_LABELS[kind].padEnd(20)}${formatCount(counts[kind] ?? 0).padStart(9)}`,
  );
  return rows.length > 0 ? ['Removed:', ...rows].join('\n') : 'Nothing had to be removed.';
}

async function deliver(contents: Iterable<string | Uint8Array>, out: string, counts: string): Promise<void> {
  if (out !== STDOUT) {
    await writeWhole(out, contents);
    return console.log(`Wrote ${visible(out)}\n${counts}`);
  }
  await pipeline(contents, process.stdout, { end: false }).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE')
      throw new UserError(`Cannot write to stdout. ${messageOf(error)}`);
  });
  tell(...counts.split('\n'));
}

export async function runExport(file: string, options: ExportOptions): Promise<void> {
  const { out } = options;
  const [format, redaction] = [formatOf(options), redactionOf(options)];
  if (out !== STDOUT) await checkOutput(out, file);

  const followed = await FollowedCapture.open(file);
  const showProgress = progressPrinter();
  let prepared: PreparedExport | undefined;
  try {
    const stopShowing = followed.onChange(() => showProgress((READING * followed.size) / followed.progress.totalBytes));
    await followed.caughtUp();
    stopShowing();
    const onProgress = (done: number) => showProgress(READING + done * (1 - READING));
    prepared = await PreparedExport.of(followed, redaction, { onProgress });
    await deliver(prepared.contents(format), out, formatCounts(prepared.redaction.counts));
  } finally {
    prepared?.close();
    followed.close();
  }
}
