import type { Command } from 'commander';

export function registerUnwrap(program: Command): void {
  program
    .command('unwrap')
    .description("take the tap out of a server's entry again")
    .argument('<name>', 'the server, as `stdioscope hosts` lists it')
    .option('--config <file>', "the file that has it (default: look in every host's)")
    .addHelpText('after', '\nExample:\n  stdioscope unwrap weather')
    .action(async (name: string, { config }: { config?: string }) => {
      const { unwrapServer } = await import('../../hosts/wrap.ts');
      const { formatOutcome } = await import('../report/hosts-text.ts');
      console.log(formatOutcome(unwrapServer({ config, server: name })));
    });
}
