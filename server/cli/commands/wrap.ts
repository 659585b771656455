import type { Command } from 'commander';

const EXAMPLES = `
Examples:
  stdioscope wrap weather             record what the host and "weather" say to each other
  stdioscope wrap --shield weather    also keep its stray output away from the host
  stdioscope wrap cursor:weather      choose a host, when several have that name`;

export function registerWrap(program: Command): void {
  program
    .command('wrap')
    .description("route a server in a host's config through the tap")
    .argument('<name>', 'the server, as `stdioscope hosts` lists it')
    .option('--config <file>', "the file that has it (default: look in every host's)")
    .option('--shield', 'let only whole messages reach the host')
    .addHelpText('after', EXAMPLES)
    .action(async (name: string, { config, shield }: { config?: string; shield?: boolean }) => {
      const { wrapServer } = await import('../../hosts/wrap.ts');
      const { formatOutcome } = await import('../report/hosts-text.ts');
      console.log(formatOutcome(wrapServer({ config, server: name }, { shield })));
    });
}
