import type { EventOf } from '../core/capture/events.ts';
import { type LaunchSpec, pathOf } from '../process/launch-spec.ts';
import { explainSpawnFailure } from '../process/spawn-failure.ts';
import type { Recorder } from './recorder.ts';
import { say } from './say.ts';

/** The statuses that a shell gives. */
const NOT_FOUND = 127;
const NOT_RUNNABLE = 126;

function describe({ reason, code, file, interpreter }: EventOf<'spawn-failed'>, { cwd, env }: LaunchSpec): string {
  switch (reason) {
    case 'cwd-missing':
      return `the folder ${cwd} does not exist`;
    case 'command-missing':
      return `it was not found (PATH is ${pathOf(env) ?? 'not set'})${file ? `. There is one at ${file}` : ''}`;
    case 'arguments-in-command':
      return 'it was not found. Each argument belongs in "args", apart from the command';
    case 'directory':
      return 'it is a folder';
    case 'not-executable':
      return 'it is not marked as executable';
    case 'crlf-shebang':
      return 'its #! line ends in CRLF';
    case 'interpreter-missing':
      return `its interpreter, ${interpreter}, was not found`;
    case 'unknown':
      return code;
  }
}

/** Records and says why the server did not start. Returns the status to exit with. */
export function reportLaunchFailure(spec: LaunchSpec, error: unknown, recorder: Recorder): number {
  const failure = explainSpawnFailure(spec, error);
  recorder.event(failure);
  say(`cannot start "${spec.command}": ${describe(failure, spec)}.`);
  return failure.code === 'ENOENT' ? NOT_FOUND : NOT_RUNNABLE;
}
