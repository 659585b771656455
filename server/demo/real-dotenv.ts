import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import type { Plugin } from 'vite';

const FILES = ['package.json', 'LICENSE', 'lib/main.js'];

/**
 * A build plugin that puts dotenv beside its demo as published, unbundled. The demo shows a write being traced into a
 * dependency, so the package and the line that it names must exist wherever stdioscope is installed.
 */
export function realDotenv(): Plugin {
  const folder = dirname(createRequire(import.meta.url).resolve('dotenv/package.json'));
  return {
    name: 'real-dotenv',
    enforce: 'pre',
    resolveId: (id, importer = '') =>
      id === 'dotenv' && basename(importer) === 'demo-dotenv.main.ts' ? { id, external: true } : undefined,
    writeBundle({ dir = '' }) {
      for (const file of FILES) cpSync(join(folder, file), join(dir, 'node_modules', 'dotenv', file));
    },
  };
}
