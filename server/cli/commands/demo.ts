import { Argument, type Command } from 'commander';
import { demos } from '../../demo/catalog.ts';
import { addPageOptions, type PageOptions } from '../options/page.ts';

export function registerDemo(program: Command): void {
  const choices = demos.map(({ id }) => id);
  addPageOptions(program.command('demo'))
    .description('open the page on bundled weather servers: healthy, and broken in each main way')
    .addArgument(new Argument('[name]', 'the one to start with').choices(choices).default('glued'))
    .addHelpText('after', '\nExamples:\n  stdioscope demo\n  stdioscope demo healthy')
    .action(async (name: string, options: PageOptions) => {
      const [{ servePage }, { launchDemo }] = await Promise.all([
        import('../actions/serve-page.ts'),
        import('../../http/demo-launch.ts'),
      ]);
      await servePage(options, (workspace) => launchDemo(workspace, name));
    });
}
