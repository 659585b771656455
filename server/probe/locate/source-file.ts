import { readFileSync, statSync } from 'node:fs';

const MAX_SOURCE_BYTES = 64e6;

/** A path inside a package: the name follows the last of these folders. */
const PACKAGE_FOLDER = /^.*[\\/](?:node_modules|site-packages|dist-packages)[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/;

export interface InstalledPackage {
  name: string;
  folder: string;
}

export function packageOf(file: string): InstalledPackage | undefined {
  const [folder, name] = PACKAGE_FOLDER.exec(file) ?? [];
  return folder && name ? { folder, name: name.replace('\\', '/').replace(/\.py$/, '') } : undefined;
}

/** Undefined for what is not there to read, such as a file inside an archive. */
export function readSource(file: string): string | undefined {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= MAX_SOURCE_BYTES ? new TextDecoder().decode(readFileSync(file)) : undefined;
  } catch {
    return undefined;
  }
}

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}
