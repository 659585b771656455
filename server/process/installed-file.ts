import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The absolute path of a file that the build puts in `dist`. */
export function installedFile(name: string): string {
  return join(dirname(fileURLToPath(import.meta.url)), name);
}
