import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: { include: ['{server,web}/**/*.test.ts'], testTimeout: 30_000, maxWorkers: '100%' },
});
