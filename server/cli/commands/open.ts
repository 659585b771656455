import type { Command } from 'commander';
import { addPageOptions, type PageOptions } from '../options/page.ts';

/** Indexing would compete with the browser for the processor, and delay the first rows. */
const PAGE_LOAD_MS = 600;

export function registerOpen(program: Command): void {
  addPageOptions(program.command('open'))
    .description('open a capture or a shared HTML file in the page, and run nothing')
    .argument('<file>', 'a .jsonl capture, or an .html file that stdioscope shared')
    .addHelpText('after', '\nExample:\n  stdioscope open report.html')
    .action(async (file: string, options: PageOptions) => {
      const { servePage } = await import('../actions/serve-page.ts');
      await servePage(options, (workspace) => workspace.openFile(file, PAGE_LOAD_MS));
    });
}
