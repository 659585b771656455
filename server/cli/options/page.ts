import { type Command, InvalidArgumentError } from 'commander';

export interface PageOptions {
  port?: number;
  open: boolean;
  rerun: boolean;
}

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('A port is from 0 to 65535.');
  return Number(text);
}

export function addPageOptions(command: Command): Command {
  return command
    .option('--port <n>', 'the port on 127.0.0.1; 0 picks a free one (default: 7810, or else a free one)', parsePort)
    .option('--no-open', 'print the link, and open no browser')
    .option('--no-rerun', 'never start the server again unasked, such as to find a line of source');
}
