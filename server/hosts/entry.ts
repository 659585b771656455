import { z } from 'zod';
import { parseTapArguments, type TapArguments } from '../process/tap-arguments.ts';

const text = (name: string) => z.string({ error: `\`${name}\` must be text in quotes.` });

const ARGS_PROBLEM = '`args` must be a list of texts in quotes, such as `["--port", "8080"]`.';
const ENV_PROBLEM = '`env` must hold a text for each name, such as `{ "PORT": "8080" }`.';

export const entrySchema = z.object({
  command: text('command').min(1, '`command` is empty.'),
  args: z
    .array(z.string({ error: ARGS_PROBLEM }), { error: ARGS_PROBLEM })
    .nullish()
    .transform((args) => args ?? []),
  env: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()], { error: ENV_PROBLEM }), {
      error: ENV_PROBLEM,
    })
    .nullish()
    .transform((env) => env ?? {}),
  cwd: text('cwd').nullish(),
  envFile: text('envFile').nullish(),
  /** Codex: the variables to pass through. */
  env_vars: z.array(z.string()).catch([]),
  enabled: z.boolean().catch(true),
  disabled: z.boolean().catch(false),
});

/** One server as a config describes it, with no placeholder filled in. */
export type Entry = z.infer<typeof entrySchema>;

export interface Tap {
  /** The words that start stdioscope. */
  launcher: string[];
  options: TapArguments['options'];
  /** The index in the entry's `args` of the server's own command. */
  commandIndex: number;
}

const STDIOSCOPE = /(?:^|[\\/])stdioscope(?:\.js|\.cmd|@[^\\/]*)?$/;

/** The tap that an entry runs through, whether `wrap` wrote it or a person did. */
export function findTap({ command, args }: Entry): Tap | undefined {
  const words = [command, ...args];
  const at = args.findIndex((arg, index) => arg === 'tap' && STDIOSCOPE.test(words[index] ?? ''));
  if (at < 0) return undefined;
  try {
    const { options, commandLine } = parseTapArguments(args.slice(at + 1));
    if (commandLine.length === 0) return undefined;
    return { launcher: words.slice(0, at + 1), options, commandIndex: args.length - commandLine.length };
  } catch {
    // Launched as it stands, the tap says what is wrong with its arguments.
    return undefined;
  }
}

/** The entry as it would be without its tap. */
export function withoutTap(entry: Entry, tap: Tap | undefined): Entry {
  if (!tap) return entry;
  const [command = '', ...args] = entry.args.slice(tap.commandIndex);
  return { ...entry, command, args };
}
