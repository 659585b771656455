import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type LaunchOptions } from '@playwright/test';
import which from 'which';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const INSTALL_PATHS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...['LOCALAPPDATA', 'PROGRAMFILES', 'PROGRAMFILES(X86)']
    .flatMap((name) => process.env[name] ?? [])
    .flatMap((folder) => [
      join(folder, 'Google/Chrome/Application/chrome.exe'),
      join(folder, 'Microsoft/Edge/Application/msedge.exe'),
    ]),
];

/** How to launch a Chromium on this machine. Throws when there is none: browser tests are never skipped. */
export async function findBrowser(): Promise<LaunchOptions> {
  const executablePath = process.env['STDIOSCOPE_TEST_BROWSER'] ?? installedBrowser();
  if (executablePath !== undefined) return { executablePath };
  if (process.platform === 'linux' && process.arch === 'x64') return unpackBrowser();
  throw new Error(
    'No browser was found. Install Chrome, run `npx playwright install chromium`, ' +
      'or set STDIOSCOPE_TEST_BROWSER to the path of a Chromium.',
  );
}

function installedBrowser(): string | undefined {
  const onPath = COMMANDS.flatMap((command) => which.sync(command, { nothrow: true }) ?? []);
  return [...onPath, ...INSTALL_PATHS, chromium.executablePath()].find((file) => existsSync(file));
}

/** The Chromium that comes inside an npm package. Its own `args` turn off web security, so they are not used. */
async function unpackBrowser(): Promise<LaunchOptions> {
  // The package unpacks the system libraries that it needs, and points the loader at them, only for AWS Lambda.
  process.env['AWS_EXECUTION_ENV'] = 'AWS_Lambda_nodejs20.x';
  const { default: packaged } = await import('@sparticuz/chromium');
  return { executablePath: await packaged.executablePath() };
}
