import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { messageOf } from '../../core/user-error.ts';
import type { BuildFailure } from '../../core/wire/replay.ts';
import { ProcessTree } from '../../process/process-tree.ts';

const KEPT_CHARACTERS = 20_000;
/** A daemon that the build leaves behind can hold its pipes open for ever. */
const DRAIN_MS = 250;

const plainText = (output: string): string =>
  stripVTControlCharacters(output).replaceAll(/\r\n?/g, '\n').replaceAll('\t', '    ').trimEnd();

/** Runs the user's own command line, in their shell. Gives nothing if it succeeds. */
export async function runBuild(command: string, cwd: string, signal?: AbortSignal): Promise<BuildFailure | undefined> {
  const isWindows = process.platform === 'win32';
  const child = spawn(command, {
    cwd,
    shell: true,
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: !isWindows,
    windowsHide: true,
  });
  const tree = child.pid === undefined ? undefined : new ProcessTree(child.pid);
  const kill = () => tree?.signal('SIGKILL');
  signal?.addEventListener('abort', kill);

  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      if (output.length > KEPT_CHARACTERS * 2) output = `…${output.slice(-KEPT_CHARACTERS)}`;
    });
  }
  child.once('exit', () => {
    tree?.noteRootExited();
    setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), DRAIN_MS).unref();
  });

  try {
    await once(child, 'close');
    if (child.exitCode === 0) return undefined;
    const ending = child.signalCode ? `was ended by ${child.signalCode}` : `exited with code ${child.exitCode}`;
    return { command, ending, output: plainText(output) };
  } catch (error) {
    return { command, ending: `could not start in ${cwd}`, output: messageOf(error) };
  } finally {
    signal?.removeEventListener('abort', kill);
    tree?.dispose();
  }
}
