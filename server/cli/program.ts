import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { visible } from '../core/text/visible.ts';
import { UserError } from '../core/user-error.ts';
import { registerCheck } from './commands/check.ts';
import { registerCompare } from './commands/compare.ts';
import { registerDemo } from './commands/demo.ts';
import { registerExport } from './commands/export.ts';
import { registerHosts } from './commands/hosts.ts';
import { registerOpen } from './commands/open.ts';
import { registerPage } from './commands/page.ts';
import { registerPrune } from './commands/prune.ts';
import { registerReplay } from './commands/replay.ts';
import { registerTap } from './commands/tap.ts';
import { registerUnwrap } from './commands/unwrap.ts';
import { registerWrap } from './commands/wrap.ts';

const WRONG_CALL = 2;
/** Apart from 1, which says that the server is at fault. */
const OWN_BUG = 3;

/** A reader that has had enough, such as `head`, is no failure. */
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE' && error.code !== 'EIO') throw error;
}

function complain(message: string): void {
  process.stderr.write(`stdioscope: ${message.split('\n').map(visible).join('\n')}\n`);
}

function crash(error: unknown): never {
  console.error('stdioscope: this is a bug in stdioscope, not in your server.', error);
  process.exit(OWN_BUG);
}

function createProgram(): Command {
  const program = new Command('stdioscope')
    .description('Shows why an MCP server on stdio does not connect.')
    .version(manifest.version)
    .enablePositionalOptions()
    .configureOutput({ outputError: (text) => complain(text.replace(/^error: /, '').trimEnd()) })
    .showHelpAfterError('Add --help to see the options.')
    .exitOverride();
  registerPage(program);
  registerDemo(program);
  registerOpen(program);
  registerCheck(program);
  registerReplay(program);
  registerCompare(program);
  registerExport(program);
  registerHosts(program);
  registerWrap(program);
  registerUnwrap(program);
  registerTap(program);
  registerPrune(program);
  return program;
}

/** Sets the exit status and lets the process end by itself, because `process.exit` cuts output short. */
export async function runProgram(argv: string[]): Promise<void> {
  process.on('uncaughtException', crash);
  process.stdout.on('error', ignoreClosedPipe);
  process.stderr.on('error', ignoreClosedPipe);
  try {
    await createProgram().parseAsync(argv);
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
    } else if (error instanceof UserError) {
      complain(error.message);
      process.exitCode = WRONG_CALL;
    } else {
      crash(error);
    }
  }
}
