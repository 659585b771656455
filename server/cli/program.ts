import { Command } from 'commander';

export async function runProgram(argv: string[]): Promise<void> {
  await new Command('stdioscope').enablePositionalOptions().parseAsync(argv);
}
