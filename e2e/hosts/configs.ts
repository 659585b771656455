import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Sandbox } from '../support/sandbox.ts';
import { demoEntry } from './demo.ts';

const SETTINGS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Library/Application Support',
  win32: 'AppData/Roaming',
};

export const SECRET = 'open-sesame-2718';

/** Writes Claude Desktop's config in the sandbox's home. Returns its path. */
export function configureDesktop(sandbox: Sandbox, mcpServers: object): string {
  const file = join(sandbox.home, SETTINGS[process.platform] ?? '.config', 'Claude', 'claude_desktop_config.json');
  return sandbox.write(file, JSON.stringify({ mcpServers }, null, 2));
}

/** The healthy demo as `server.mjs` in the working folder, which first runs `prelude`. Returns its entry. */
export function serverAfter(sandbox: Sandbox, prelude: string) {
  const {
    command,
    args: [demo = ''],
  } = demoEntry('healthy');
  return { command, args: [sandbox.write('server.mjs', `${prelude}\nawait import('${pathToFileURL(demo).href}');`)] };
}

export function needsKey(sandbox: Sandbox) {
  return serverAfter(sandbox, `if (!process.env.WEATHER_KEY) throw new Error('no key');`);
}
