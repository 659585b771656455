import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { EventOf } from '../../core/capture/events.ts';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import { entryOf, originOf } from './frames.ts';
import { speaksProtocol, type Writer } from './match-write.ts';
import { withSnippet } from './snippet.ts';
import { packageOf } from './source-file.ts';
import type { TracedThread } from './trace.ts';

export type Attribution = Pick<EventOf<'source'>, 'source' | 'note'>;

const PACKAGE_MANAGER = /^(?:npm|npx|pnpm|pnpx|yarn|corepack)(?=$|\.|-cli|-\d)/;
const RUNTIME = /^(?:node|python[\d.]*|py)(?:\.exe)?$/i;
const PYTHON_ISOLATION = /^-[A-Za-z]*[IES][A-Za-z]*$/;
const MAX_SUSPECTS = 3;
/** A shorter value of a configured variable is a flag or a port, and masking it would only garble the code. */
const SHORTEST_SECRET = 8;

/** The name of the tool, when a process only starts the server. */
function launcherName(thread: TracedThread): string | undefined {
  const entry = entryOf(thread);
  if (entry === undefined) return undefined;
  const startsAnother = thread.spawns.length > 0 && !speaksProtocol(thread);
  return PACKAGE_MANAGER.exec(basename(entry))?.[0] ?? (startsAnother ? packageOf(entry)?.name : undefined);
}

/** Only the program: the rest of a command line may hold a secret. */
function programOf(command: string): string {
  return basename(existsSync(command) ? command : (command.split(/\s+/).find((word) => !word.includes('=')) ?? ''));
}

function childrenSharingStdout(threads: TracedThread[]): string[] {
  const spawns = threads.flatMap((thread) => thread.spawns.map((spawn) => ({ thread, ...spawn })));
  const described = spawns.slice(0, MAX_SUSPECTS).map(({ thread, command, stack }) => {
    const origin = originOf(thread, stack);
    const place = origin?.caller ?? origin?.writer;
    return `\`${programOf(command)}\`${place ? ` at ${basename(place.file)}:${place.line}` : ''}`;
  });
  return [...new Set(described)];
}

function explainUntraced(threads: TracedThread[], { command, args }: LaunchSpec): string {
  const servers = threads.filter((thread) => launcherName(thread) === undefined);
  const program = basename(command);

  if (servers.length === 0) {
    const isPython = [command, ...args].some((word) => /^py(?:thon[\d.]*)?(?:\.exe)?$/i.test(basename(word)));
    const flag = isPython ? args.find((arg) => PYTHON_ISOLATION.test(arg)) : undefined;
    if (flag) return `Python's \`${flag}\` keeps the tracer out. Run it once without that flag to get the line.`;
    return (
      'Only Node.js and Python can be traced, and the tracer did not reach such a server: it may be in another ' +
      'language or a container, or be started with its environment cleared. Search its code and start-up scripts ' +
      'for the text, and check where its logger writes.'
    );
  }

  const known = 'No traced line of Node.js or Python accounts for these bytes.';
  const speakers = servers.filter(speaksProtocol);
  const children = childrenSharingStdout(speakers.length > 0 ? speakers : servers);
  if (children.length > 0) {
    return `${known} The server shares its stdout with ${children.join(', ')}. Capture a child process's output, or send it to stderr.`;
  }
  return RUNTIME.test(program)
    ? `${known} That leaves native code, a child process or the runtime itself. Look for a quiet setting in the libraries that it loads.`
    : `${known} That leaves the launcher (\`${program}\`), a child process or native code. Start the server without the launcher to tell which.`;
}

/** What can truthfully be said about the write behind some bytes, or about there being none. */
export function attribute(writer: Writer | undefined, threads: TracedThread[], spec: LaunchSpec): Attribution {
  if (writer === undefined) return { note: explainUntraced(threads, spec) };

  const launcher = launcherName(writer.thread);
  if (launcher !== undefined) {
    return {
      note: `The launcher, \`${launcher}\`, writes to stdout itself. Silence it, or start the server without it.`,
    };
  }

  const origin = originOf(writer.thread, writer.write.stack);
  if (origin === undefined) {
    return {
      note:
        'The server wrote these bytes with no line of a source file on the call stack. Look for a stream or a child ' +
        'process piped to stdout, a print function passed as a callback, a logging queue, or code on the command line.',
    };
  }

  const secrets = spec.configuredEnvNames
    .map((name) => spec.env[name] ?? '')
    .filter((value) => value.length >= SHORTEST_SECRET);
  const caller = origin.caller && withSnippet(origin.caller, secrets);
  return { source: { ...withSnippet(origin.writer, secrets), package: origin.package, caller } };
}
