import { z } from 'zod';
import type { CaptureHeader } from '../capture/header.ts';
import type { Finding, Report } from '../report/finding.ts';

/* No reply here can hold the value of an environment variable. Backticks in a text enclose code. */

/** Where a server is described: in a file, or in text that the user pasted. */
const originSchema = z.union([z.object({ config: z.string() }), z.object({ pasted: z.string() })]);

export const hostLaunchSchema = z.object({
  origin: originSchema,
  /** A `ServerListing`'s selector. */
  server: z.string(),
  inputs: z.record(z.string(), z.string()).default({}),
});

export type ServerOrigin = z.infer<typeof originSchema>;
export type HostLaunch = z.infer<typeof hostLaunchSchema>;

/** A value that VS Code asks for, and keeps where we cannot read it. */
export interface InputPrompt {
  id: string;
  description?: string;
}

export interface ServerListing {
  name: string;
  scope: 'user' | 'project' | 'local';
  /** Picks this server out of its file, as `--server`. */
  selector: string;
  /** As written, without any tap. */
  commandLine: string[];
  envNames: string[];
  inputs: InputPrompt[];
  tap?: 'plain' | 'shielded';
  isDisabled: boolean;
  /** Why it cannot be launched at all. */
  problem?: string;
  warnings: string[];
}

export interface ConfigListing {
  host: { id: string; name: string };
  file: string;
  /** Why it cannot be read. */
  problem?: string;
  warnings: string[];
  servers: ServerListing[];
}

export interface WrapOutcome {
  message: string;
  file: string;
  /** Absent when nothing was changed. */
  backup?: string;
  notes: string[];
}

/** What came of rerunning a host's launch with parts of the shell's. */
export type Comparison = 'explained' | 'nothing-failed' | 'fails-in-shell-too' | 'not-reproduced' | 'interrupted';

/** What to say of each outcome that does not show in the verdict. */
export const COMPARISON_NOTES: Partial<Record<Comparison, string>> = {
  'fails-in-shell-too': "It fails from your shell too, so the host's environment is not the only cause.",
  'not-reproduced': "The host's environment made no difference to the handshake or the lists.",
};

/** A folder that is missing is missing for the shell too, and the rest have been explained. */
const NOT_BY_HOST = new Set(['host-environment', 'cwd-not-found']);

/** Whether a run failed in a way that its environment could explain. */
export function isExplainableByHost({ verdict }: Report): boolean {
  return verdict !== null && verdict.isBlocking && !NOT_BY_HOST.has(verdict.rule);
}

/** The ways in which a missing variable, program or file usually shows. */
const USUAL_SYMPTOMS = new Set([
  'command-not-found',
  'command-not-runnable',
  'crashed',
  'exited-early',
  'waiting-for-input',
  'wrong-transport',
  'unflushed-output',
  'invalid-utf8',
  'handshake-rejected',
  'unanswered-request',
]);

/** Whether a comparison is worth offering to someone who has not asked for one. */
export function pointsToHost(verdict: Finding | null): boolean {
  return verdict !== null && verdict.isBlocking && USUAL_SYMPTOMS.has(verdict.rule);
}

export const isFromHost = ({ host, origin }: CaptureHeader): boolean => host !== undefined || origin === 'tap';

/** The feature under which a capture's comparison is published. */
export const SHELL_COMPARISON = 'shellComparison';

export interface ShellComparison {
  isRunning: boolean;
  note: string;
}
