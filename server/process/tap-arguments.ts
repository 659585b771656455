import { parseArgs } from 'node:util';

const OPTIONS = {
  shield: { type: 'boolean', default: false },
  out: { type: 'string' },
  home: { type: 'string' },
  cwd: { type: 'string' },
  env: { type: 'string', multiple: true },
  timeout: { type: 'string' },
  'max-bytes': { type: 'string' },
  host: { type: 'string' },
  server: { type: 'string' },
  config: { type: 'string' },
  /** Left by `wrap` for `unwrap`: the entry had no `args` of its own. */
  'added-args': { type: 'boolean', default: false },
  help: { type: 'boolean', short: 'h', default: false },
} as const;

export type TapArguments = ReturnType<typeof parseTapArguments>;

/** Splits what follows `tap` into its own options and the server's command line. Throws on an unknown option. */
export function parseTapArguments(args: string[]) {
  const { tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  const boundary = tokens.find(({ kind }) => kind !== 'option');
  const end = boundary?.index ?? args.length;
  const { values: options } = parseArgs({ args: args.slice(0, end), options: OPTIONS });
  return { options, commandLine: args.slice(boundary?.kind === 'option-terminator' ? end + 1 : end) };
}
