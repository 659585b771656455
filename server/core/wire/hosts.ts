/* Nothing here can hold the value of an environment variable. Backticks in a text enclose code. */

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
