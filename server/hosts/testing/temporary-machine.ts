import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { temporaryFolder } from '../../store/testing/temporary-folder.ts';
import type { Environment, Machine } from '../machine.ts';

export interface TemporaryMachine extends Machine {
  /** Writes text, or a value as JSON, to `~/name` or to a name in the project. Returns the absolute path. */
  write(name: string, content: unknown): string;
}

/** A user with an empty home and an empty project, for the length of one test. */
export function temporaryMachine(env: Environment = {}, platform: NodeJS.Platform = 'linux'): TemporaryMachine {
  const root = temporaryFolder();
  const [home, cwd] = [join(root, 'home'), join(root, 'project')];
  for (const folder of [home, cwd]) mkdirSync(folder);
  vi.stubEnv('STDIOSCOPE_HOME', join(root, 'data'));
  onTestFinished(() => void vi.unstubAllEnvs());
  return {
    platform,
    home,
    cwd,
    env: { HOME: home, PATH: '/shell/bin', ...env },
    write(name, content) {
      const file = name.startsWith('~/') ? join(home, name.slice(2)) : join(cwd, name);
      mkdirSync(dirname(file), { recursive: true });
      const isText = typeof content === 'string' || content instanceof Uint8Array;
      writeFileSync(file, isText ? content : JSON.stringify(content, null, 2));
      return file;
    },
  };
}

export const CLAUDE_DESKTOP = '~/.config/Claude/claude_desktop_config.json';
