import { accessSync, constants, existsSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import which from 'which';
import writeFileAtomic from 'write-file-atomic';
import { hostInWords } from '../core/capture/host-names.ts';
import { messageOf, UserError } from '../core/user-error.ts';
import type { WrapOutcome } from '../core/wire/hosts.ts';
import { installedFile } from '../process/installed-file.ts';
import { pathOf } from '../process/launch-spec.ts';
import { dataFolder } from '../store/data-folder.ts';
import { parseDocument, requireValid, serversIn, type ValidServer } from './config.ts';
import { type Selector, selectServer } from './discover.ts';
import { desktopList } from './inheritance.ts';
import { type Machine, thisMachine } from './machine.ts';
import { referencesIn } from './references.ts';
import { addTap, removeTap } from './tap-edit.ts';

const NPX_CACHE = /[\\/]_npx[\\/]/;

function fileOf({ config }: ValidServer): string {
  if (config.file === undefined) throw new UserError('A pasted entry has no file to change.');
  return config.file;
}

/** The server in an edited text, which must still describe the same launch. */
function reread(server: ValidServer, text: string): ValidServer {
  const config = { ...server.config, document: parseDocument(fileOf(server), text) };
  const edited = serversIn(config).find(({ path }) => isDeepStrictEqual(path, server.path));
  if (edited && isDeepStrictEqual(requireValid(edited).entry, server.entry)) return requireValid(edited);
  throw new UserError(`"${server.name}" cannot be edited safely, so ${config.file} was left as it is.`);
}

/** Hosts withhold the variables that locate the data folder, and the tap cannot tell which variables an entry set. */
function tapArguments(server: ValidServer, isShielded: boolean): string[] {
  const variables = referencesIn(server)
    .filter(({ field, placeholder }) => field === 'args' && placeholder.kind === 'variable')
    .flatMap(({ groups }) => groups.name ?? []);
  return [
    installedFile('stdioscope.js'),
    'tap',
    ...(isShielded ? ['--shield'] : []),
    `--home=${dataFolder()}`,
    `--host=${server.config.host.id}`,
    `--server=${server.name}`,
    `--config=${fileOf(server)}`,
    ...[...new Set([...Object.keys(server.entry.env), ...variables])].map((name) => `--env=${name}`),
  ];
}

/** Configs hold secrets, so the copy goes to our private folder and not beside a file that may be in a repository. */
function backUp(file: string, text: string): string {
  const backups = join(dataFolder(), 'backups');
  mkdirSync(backups, { recursive: true, mode: 0o700 });
  const backup = join(mkdtempSync(join(backups, `${new Date().toISOString().slice(0, 10)}-`)), basename(file));
  writeFileSync(backup, text, { mode: 0o600 });
  return backup;
}

function save(before: ValidServer, after: ValidServer, done: string, notes: string[] = []): WrapOutcome {
  const file = fileOf(before);
  const host = hostInWords(before.config.host.id);
  try {
    // Renaming over a read-only file would succeed.
    accessSync(file, constants.W_OK);
    const backup = backUp(file, before.config.document.text);
    writeFileAtomic.sync(file, after.config.document.text);
    const restart = `Quit ${host} fully and restart it: closing its window is not enough.`;
    return { message: `"${before.name}" ${done}. ${restart}`, file, backup, notes };
  } catch (error) {
    throw new UserError(`${file} was left as it is: ${messageOf(error)}`);
  }
}

function unchanged(server: ValidServer, state: string): WrapOutcome {
  return { message: `"${server.name}" ${state}. Nothing was changed.`, file: fileOf(server), notes: [] };
}

/** Node or stdioscope, when it has moved since the entry was wrapped. */
export function missingTapProgram({ tap }: ValidServer): string | undefined {
  return tap?.launcher.find((word) => isAbsolute(word) && !existsSync(word));
}

/** A package manager keeps Node in a folder named for its version, and a link to it that outlasts an upgrade. */
function lastingNode(machine: Machine): string {
  const link = which.sync('node', { path: pathOf(desktopList(machine)), nothrow: true });
  return machine.platform !== 'win32' && link && realpathSync(link) === process.execPath ? link : process.execPath;
}

const untapped = (server: ValidServer) => (server.tap ? reread(server, removeTap(server, server.tap)) : server);

export function wrapServer(selector: Selector, { shield = false } = {}, machine = thisMachine()): WrapOutcome {
  const server = selectServer(selector, machine);
  const wasShielded = server.tap?.options.shield ?? false;
  if (server.tap && (wasShielded || !shield) && missingTapProgram(server) === undefined) {
    return unchanged(server, 'already runs through the tap');
  }
  const isShielded = shield || wasShielded;
  const tapArgs = tapArguments(server, isShielded);
  const wrapped = reread(server, addTap(untapped(server), lastingNode(machine), tapArgs));
  const notes = [
    tapArgs.some((word) => NPX_CACHE.test(word)) &&
      "This copy of stdioscope is in npx's cache, which npm may empty. Install it to keep the tap for long.",
    server.scope === 'project' && 'The entry now has paths of this computer. Unwrap it before you commit the file.',
  ].filter((note) => note !== false);
  return save(server, wrapped, `now runs through the tap${isShielded ? ', with the shield' : ''}`, notes);
}

export function unwrapServer(selector: Selector, machine = thisMachine()): WrapOutcome {
  const server = selectServer(selector, machine);
  if (!server.tap) return unchanged(server, 'does not run through the tap');
  return save(server, untapped(server), 'no longer runs through the tap');
}
