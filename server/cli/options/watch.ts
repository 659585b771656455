import { type Command, InvalidArgumentError, Option } from 'commander';

export interface WatchOptions {
  watch?: boolean;
  watchPath?: string[];
  build?: string;
}

export const isWatching = ({ watch, watchPath }: WatchOptions): boolean => watch === true || watchPath !== undefined;

function parseBuild(command: string): string {
  if (command.trim() === '') throw new InvalidArgumentError('Give a command, such as "npm run build".');
  return command;
}

export function addWatchOptions(command: Command): Command {
  const options = [
    new Option('--watch', "restart and compare whenever one of the server's files is saved"),
    new Option('--watch-path <path>', "watch this, not the project around the server's script; repeatable").argParser(
      (path, paths: string[] | undefined) => [...(paths ?? []), path],
    ),
    new Option('--build <command>', 'run this shell command before each start, and show its errors').argParser(
      parseBuild,
    ),
  ];
  for (const option of options) command.addOption(option.helpGroup('Rerun on save:'));
  return command;
}
