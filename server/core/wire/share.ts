import { z } from 'zod';
import { MODES, type RemovalCounts, type RemovalKind } from '../redaction/options.ts';

export const EXPORT_FORMATS = ['capture', 'html', 'markdown'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const FILE_ENDINGS: Record<ExportFormat, string[]> = {
  capture: ['.jsonl'],
  html: ['.html', '.htm'],
  markdown: ['.md', '.markdown'],
};

export const LINES_PER_PAGE = 200;

export const shareRequestSchema = z.object({
  mode: z.enum(MODES),
  redact: z.array(z.string()),
  keep: z.array(z.number()),
});

/** An export that is ready. Its lines and its files all come from one snapshot of the capture. */
export interface Share {
  id: string;
  counts: RemovalCounts;
  /** Of the redacted capture. */
  bytes: number;
  markdown: string;
  /** Why there is no HTML file, and what to do instead. */
  htmlRefusal?: string;
}

export interface PreviewRemoval {
  kind: RemovalKind;
  valueId: number;
  /** The start of what was removed. */
  original: string;
}

export interface PreviewLine {
  /** Such as `stdout 4` or `header cwd`. */
  label: string;
  /** As they leave, in wire text. */
  pieces: { text: string; removal?: PreviewRemoval }[];
  /** Whether the line is too long to show to its end. */
  isCut?: boolean;
}

export interface PreviewPage {
  lines: PreviewLine[];
  total: number;
}
