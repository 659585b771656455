// `npm start -- ARGS` behaves as `stdioscope ARGS` would, typed in the same place.
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { prepareCheckout, ROOT } from './checkout.js';

prepareCheckout();
leaveNpm();
const program = join(ROOT, 'dist', 'stdioscope.js');
process.argv[1] = program;
await import(pathToFileURL(program).href);

/** What npm sets up for a script would reach the server under test, and could hide the fault being looked for. */
function leaveNpm() {
  const { env } = process;
  if (env['INIT_CWD']) {
    process.chdir(env['INIT_CWD']);
    env['PWD'] = env['INIT_CWD'];
  }

  // npm's additions come first, and end with its own node-gyp folder.
  const path = (env['PATH'] ?? '').split(delimiter);
  env['PATH'] = path.slice(path.findIndex((folder) => folder.endsWith('node-gyp-bin')) + 1).join(delimiter);

  for (const name of Object.keys(env)) {
    if (/^(npm_(package_|lifecycle_|config_(loglevel|local_prefix)$)|INIT_CWD$)/.test(name)) delete env[name];
  }
}
