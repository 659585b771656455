import type { Span } from './span.ts';

export const MODES = ['default', 'keep-content', 'structure-only'] as const;
export type RedactionMode = (typeof MODES)[number];

export interface RedactionOptions {
  mode: RedactionMode;
  /** More text to remove, wherever it is. */
  redact: readonly string[];
  /** Values that stay although they would be removed, each as its `valueId`. */
  keep: readonly number[];
}

/** Why something was removed. The key is the word in its placeholder. */
export const REMOVAL_LABELS = {
  credential: 'Credentials',
  environment: 'Environment values',
  content: 'User content',
  email: 'E-mail addresses',
  user: 'User names',
  chosen: 'Chosen text',
  text: 'Free text',
} as const;

export type RemovalKind = keyof typeof REMOVAL_LABELS;
export const REMOVAL_KINDS = Object.keys(REMOVAL_LABELS) as RemovalKind[];
export type RemovalCounts = Partial<Record<RemovalKind, number>>;

/** Text that has to go. */
export interface Find extends Span {
  kind: RemovalKind;
}

/** Text that goes, and what takes its place. */
export interface Removal extends Find {
  replacement: string;
  /** The same for equal values. It never leaves the machine. */
  valueId: number;
}
