import { Capture, type ReadFile } from '../capture/capture.ts';
import { chunkText, toChunk } from '../capture/chunk.ts';
import {
  type CaptureRecord,
  type ChunkRecord,
  encodeRecord,
  type EventRecord,
  type Stream,
} from '../capture/format.ts';
import type { CaptureHeader } from '../capture/header.ts';
import type { Finding } from '../report/finding.ts';
import { RULES } from '../report/rules.ts';
import { byteLength, toBytes } from '../text/wire-text.ts';
import { type Field, redactFields } from './fields.ts';
import type { RedactionMode } from './options.ts';
import type { Redactor } from './redactor.ts';
import { joinPieces, type Splices } from './splices.ts';
import { isSameFault, movedEvidence, withoutAlteredQuotes } from './stand-ins.ts';

const BATCH_LENGTH = 2 ** 20;

/** Where the export goes. What was written can be read back. */
export interface Output {
  write: (bytes: Uint8Array) => void;
  read: ReadFile;
}

/** The strings of the header or of one event, as they leave. */
export interface RecordFields {
  name: string;
  fields: Field[];
}

/** Writes the records with their splices, and reads them as the teammate's stdioscope will. */
export class RedactedWriter {
  readonly capture: Capture;
  readonly records: RecordFields[] = [];
  readonly #output: Output;
  readonly #redactor: Redactor;
  readonly #splices: Record<Stream, Splices>;
  readonly #mode: RedactionMode;
  readonly #offsets = { stdin: 0, stdout: 0, stderr: 0 };
  #batch = '';
  #lastUs = 0;

  constructor(output: Output, redactor: Redactor, splices: Record<Stream, Splices>, mode: RedactionMode) {
    this.capture = new Capture(output.read);
    this.#output = output;
    this.#redactor = redactor;
    this.#splices = splices;
    this.#mode = mode;
  }

  header(header: CaptureHeader): void {
    const lists = this.#mode === 'structure-only' ? { envNames: [], configuredEnvNames: [], path: undefined } : {};
    const kept = { ...header, ...lists, fingerprints: undefined, writerPid: undefined, redacted: this.#mode };
    this.#write(this.#redact('header', kept));
  }

  record(record: CaptureRecord): void {
    this.#lastUs = Math.max(this.#lastUs, record.t);
    if (!('event' in record)) this.#writeChunk(record);
    else if (record.event === 'tick') this.#write(record);
    // An earlier export's corrections are in the original's report, from which `end` makes them again.
    else if (record.event !== 'finding' && record.event !== 'artifact') this.#write(this.#redact(record.event, record));
  }

  /** Adds what it takes for the export's findings to be the original's. */
  end(original: readonly Finding[]): void {
    const t = this.#lastUs;
    // The last chunk may have left no trace, and the capture has to last as long.
    this.#write({ t, event: 'tick' });
    this.#flush();
    this.capture.end();
    const exported = this.capture.analysis?.report().findings ?? [];
    for (const { id } of exported) {
      if (!original.some((finding) => finding.id === id)) this.#write({ t, event: 'artifact', finding: id });
    }
    for (const finding of original) {
      if (!exported.some((other) => isSameFault(finding, other))) this.#write(this.#standIn(finding, t));
    }
    this.#flush();
  }

  #standIn(finding: Finding, t: number): EventRecord {
    const { rule, message, fix } = finding;
    const evidence = movedEvidence(finding, this.#splices, this.capture);
    const facts = { ...finding, excerpt: undefined };
    if (this.#mode !== 'structure-only') {
      const prose = { message: withoutAlteredQuotes(message), fix: withoutAlteredQuotes(fix) };
      return { t, event: 'finding', finding: { ...this.#redact('finding', { ...facts, ...prose }), ...evidence } };
    }
    const explanation = RULES.find(({ id }) => id === rule)?.explanation;
    const bare = this.#redact('finding', { ...facts, message: '', fix: '', clients: undefined });
    const general = { message: explanation?.cause ?? rule, fix: explanation?.fix ?? '' };
    return { t, event: 'finding', finding: { ...bare, ...general, ...evidence } };
  }

  #redact<Fields extends object>(name: string, record: Fields): Fields {
    const fields: Field[] = [];
    this.records.push({ name, fields });
    const kept = this.#mode === 'keep-content' ? record : withoutSnippets(record);
    return redactFields(kept, this.#redactor, (field) => fields.push(field));
  }

  #writeChunk(chunk: ChunkRecord): void {
    const { t, stream } = chunk;
    const text = chunkText(chunk);
    const size = byteLength(text);
    const pieces = this.#splices[stream].cut(text, this.#offsets[stream], size);
    this.#offsets[stream] += size;
    const spliced = joinPieces(pieces);
    // Chunks that lay wholly inside a removal leave no trace, since their number would tell its length.
    if (spliced !== '') this.#write(pieces.length === 1 ? chunk : toChunk(t, stream, spliced));
  }

  #write(record: CaptureHeader | CaptureRecord): void {
    this.#batch += encodeRecord(record);
    if (this.#batch.length > BATCH_LENGTH) this.#flush();
  }

  #flush(): void {
    const bytes = toBytes(this.#batch);
    this.#batch = '';
    this.#output.write(bytes);
    this.capture.write(bytes);
  }
}

/** Source code is the user's content. Its location is not. */
function withoutSnippets<Fields extends object>(record: Fields): Fields {
  return JSON.parse(JSON.stringify(record, (key, value: unknown) => (key === 'snippet' ? undefined : value))) as Fields;
}
