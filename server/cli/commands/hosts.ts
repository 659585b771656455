import { type Command, Option } from 'commander';
import { parseTimeout } from '../options/launch.ts';

export interface HostsOptions {
  config?: string;
  check?: boolean;
  asHost?: boolean;
  timeout?: number;
  json?: boolean;
}

const EXAMPLES = `
Examples:
  stdioscope hosts                       list them; nothing is started
  stdioscope hosts --check               start each as its host would, and give its verdict
  stdioscope hosts --config mcp.json     read this file instead

Exit status of --check: 0 when all connect, 1 when a server or a config has an error.`;

export function registerHosts(program: Command): void {
  const asHost = new Option('--as-host', 'check, and find what a failing server needs from your shell');
  program
    .command('hosts')
    .description("list and check the servers in your hosts' configs")
    .option('--config <file>', "read this file (default: every host's)")
    .option('--check', 'start each server as its host would')
    .addOption(asHost.implies({ check: true }))
    .option('--timeout <ms>', 'with --check, wait this long for each reply', parseTimeout)
    .option('--json', 'print one JSON object and nothing else')
    .addHelpText('after', EXAMPLES)
    .action(async (options: HostsOptions) => (await import('../actions/hosts.ts')).runHosts(options));
}
