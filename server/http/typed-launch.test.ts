import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { typedLaunch } from './typed-launch.ts';

const launch = (commandLine: string, cwd = '') => typedLaunch({ commandLine, cwd, env: { REGION: 'jp' } });

test('takes leading assignments as variables, and later ones as arguments', () => {
  expect(launch('DEBUG="a b" node index.js MODE=x')).toMatchObject({
    command: 'node',
    args: ['index.js', 'MODE=x'],
    env: { DEBUG: 'a b', REGION: 'jp' },
    configuredEnvNames: ['REGION', 'DEBUG'],
  });
});

test('expands the home folder', () => {
  expect(launch('node ~/index.js', '~/work')).toMatchObject({
    args: [`${homedir()}/index.js`],
    cwd: resolve(homedir(), 'work'),
  });
});

test('refuses a shell operator, unless it is quoted', () => {
  expect(() => launch('cd server && node index.js')).toThrow('`&&` needs a shell');
  expect(launch(`sh -c 'cd server && node index.js'`).args).toHaveLength(2);
  expect(launch(`node index.js '|' x`).args).toEqual(['index.js', '|', 'x']);
});

test('asks for a command', () => {
  expect(() => launch(' DEBUG=1 ')).toThrow('Type the command');
});
