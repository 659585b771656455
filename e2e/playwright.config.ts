import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { findBrowser } from './support/browser.ts';

export default defineConfig({
  testMatch: '*.spec.ts',
  projects: [
    { name: 'product', testIgnore: 'install/**' },
    // An install from git downloads the build tools, so `npm test` leaves these to `npm run test:install`.
    { name: 'install', testDir: 'install' },
  ],
  outputDir: '../test-results',
  fullyParallel: true,
  // The default is half the cores, which on two would leave one idle.
  workers: Math.max(2, Math.floor(availableParallelism() / 2)),
  forbidOnly: Boolean(process.env['CI']),
  reporter: 'list',
  // Generous, because tests wait for conditions: only a failing test waits this long.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: await findBrowser(), viewport: { width: 1280, height: 800 }, screenshot: 'only-on-failure' },
});
