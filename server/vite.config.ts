import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { realDotenv } from './demo/real-dotenv.ts';

const root = fileURLToPath(new URL('.', import.meta.url));

/** Each `NAME.main.ts` is a program, built as `dist/NAME.js`. */
const programs = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.main.ts'));

export default defineConfig({
  root,
  logLevel: 'warn',
  plugins: [realDotenv()],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    outDir: '../dist',
    emptyOutDir: false,
    license: { fileName: 'licenses-server.md' },
    rolldownOptions: {
      input: Object.fromEntries(programs.map((file) => [basename(file, '.main.ts'), join(root, file)])),
      // Fastify loads these only for route schemas, `inject` and its logger. The backend uses none, and starts sooner.
      external: ['@fastify/ajv-compiler', '@fastify/fast-json-stringify-compiler', 'light-my-request', 'pino'],
      output: {
        // One flat folder, so that any module finds the page and the other programs beside itself.
        entryFileNames: '[name].js',
        chunkFileNames: 'chunk-[name].js',
        // A host waits for every file that the tap loads, at each start, so it and all that it needs are one.
        codeSplitting: { groups: [{ name: 'tap', test: /tap[\\/]tap\.ts$/ }] },
      },
    },
  },
});
