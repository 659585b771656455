import type { Command } from 'commander';
import { UserError } from '../../core/user-error.ts';
import { addLaunchOptions, type LaunchOptions, launchSpecOf, planOf } from '../options/launch.ts';
import { addPageOptions, type PageOptions } from '../options/page.ts';
import { addWatchOptions, isWatching, type WatchOptions } from '../options/watch.ts';

const EXAMPLES = `
Examples:
  stdioscope                            open the launcher
  stdioscope -- node build/index.js     launch a server and watch its three streams
  stdioscope demo                       try it on servers that are broken on purpose
  stdioscope check -- uv run server.py  print the diagnosis in the terminal`;

/** Commander looks for a subcommand even after `--`. Left in, it lets a server be called `demo` or `open`. */
function keepDoubleDash(program: Command): void {
  const parse = program.parseOptions.bind(program);
  program.parseOptions = (args) => {
    const { operands, unknown } = parse(args);
    const isAfterDashes = unknown.length === 0 && args.at(-operands.length - 1) === '--';
    return { operands: isAfterDashes ? ['--', ...operands] : operands, unknown };
  };
}

/** A flag before a subcommand's name is meant for the subcommand, and must not be dropped unnoticed. */
function passFlagsOn(program: Command, subcommand: Command): void {
  for (const option of program.options) {
    const name = option.attributeName();
    if (program.getOptionValueSource(name) !== 'cli') continue;
    if (!subcommand.options.some(({ long }) => long === option.long)) {
      throw new UserError(`${subcommand.name()} has no option ${option.long}.`);
    }
    subcommand.setOptionValueWithSource(name, program.getOptionValue(name), 'cli');
  }
}

/** The program's own action: the page, with a server launched if one is named. */
export function registerPage(program: Command): void {
  keepDoubleDash(program);
  addPageOptions(addWatchOptions(addLaunchOptions(program)))
    .usage('[options] [--] [server command...]\n       stdioscope <command> [options]')
    .addHelpText('after', EXAMPLES)
    .helpCommand(true)
    .hook('preSubcommand', passFlagsOn)
    .argument('[server...]', 'the command line to launch; without one, the page opens on the launcher')
    .passThroughOptions()
    .action(async (words: string[], options: LaunchOptions & PageOptions & WatchOptions) => {
      const spec = await launchSpecOf(words[0] === '--' ? words.slice(1) : words, options);
      if (!spec && (isWatching(options) || options.build))
        throw new UserError('--watch and --build need a server to start.');
      const plan = planOf(options);
      const { timeoutMs, handshake, logLevel } = plan;
      const { servePage } = await import('../actions/serve-page.ts');
      await servePage(
        { ...options, plan: { timeoutMs, handshake, logLevel } },
        spec &&
          (async (workspace) => {
            const capture = await (
              await import('../actions/watched-launch.ts')
            ).launchWatched(workspace, spec, plan, options);
            if (options.asHost && options.rerun) {
              void (await import('../../http/shell-comparison.ts')).compareOnFailure(capture, options);
            }
            return capture;
          }),
      );
    });
}
