import { existsSync } from 'node:fs';
import { resolve, win32 } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { HOST_NAMES, readsCwd } from '../core/capture/host-names.ts';
import { splitCommand } from '../core/text/command-line.ts';
import { HOSTS } from './catalog.ts';
import { type Config, serversAt, serversIn, tableAt, type ValidServer } from './config.ts';
import type { FoundConfig } from './discover.ts';
import { type Liberty, placeOf } from './documents/document.ts';
import { findReferences, leadingTilde } from './expansion.ts';
import { defaultFolder } from './launch.ts';
import { type Machine, variableOf } from './machine.ts';
import { referencesIn, textsOf } from './references.ts';
import { missingTapProgram } from './wrap.ts';

/* Warnings reach the page, so none quotes a value from `env`. */

const LIBERTIES: Record<Liberty, { found: string; fix: string }> = {
  'byte-order-mark': { found: 'a byte-order mark (BOM)', fix: 'Save it as UTF-8 without a BOM.' },
  comment: { found: 'a comment', fix: 'Remove the comments.' },
  'trailing-comma': { found: 'a trailing comma', fix: 'Remove the comma.' },
};

const SCRIPT = /^[^\s@:-][^:]*\.(?:[cm]?[jt]s|py|rb|php|sh|jar|dll|exe|csproj)$/;
const DOT_PATH = /^\.\.?(?:$|[\\/])/;
const OTHER_HOSTS_PLACEHOLDER = /\$\{(?:env:|input:)?[A-Za-z_][\w-]*\}|^\$[A-Z_][A-Z\d_]*(?=\/)|^%[A-Z_]+%/g;
const SHELL = /(?:^|[\\/])(?:(?:ba|z|da|fi)?sh|cmd|powershell|pwsh|wsl|ssh)(?:\.exe)?$/i;

/** Programs that resolve a path somewhere other than the folder that they start in. */
const ELSEWHERE = /(?:^|[\\/])(?:docker|podman|ssh|wsl)(?:\.exe)?$|^(?:--directory|--prefix|--cwd|--dir|-C)(?:=|$)/;

/** Programs whose first argument is a package, even when it is named like a script. */
const PACKAGE_RUNNER = /^(?:npx|bunx|uvx)$/;

const hostName = ({ host }: Config) => HOST_NAMES[host.id];

function wrongKey(config: Config): string[] {
  const { key } = config.host;
  if (serversIn(config).length > 0) return [];
  const used = Object.values(HOSTS).find((other) => serversAt(config, [other.key], 'user').length > 0)?.key;
  return used === undefined ? [] : [`Its servers are under \`${used}\`, but ${hostName(config)} reads \`${key}\`.`];
}

/** On Windows, edits often go to the copy that a Microsoft Store install does not read. */
function otherCopy(config: Config, all: FoundConfig[]): string[] {
  const inUse = all.find(({ host }) => host.id === 'claude-desktop')?.config;
  if (config.host.id !== 'claude-desktop' || !inUse || inUse === config) return [];
  const [ours, theirs] = [config, inUse].map(({ document, host }) => tableAt(document.value, [host.key]));
  if (isDeepStrictEqual(ours, theirs)) return [];
  return [`Claude Desktop from the Microsoft Store reads \`${inUse.file}\` instead, and the two differ.`];
}

export function configWarnings(config: Config, all: FoundConfig[]): string[] {
  const { text, liberties } = config.document;
  const refused = [...liberties]
    .filter(([liberty]) => !config.host.tolerates.includes(liberty))
    .map(([liberty, offset]) => {
      const { found, fix } = LIBERTIES[liberty];
      return `${hostName(config)} may reject this file for ${found} at ${placeOf(text, offset)}. ${fix}`;
    });
  return [...refused, ...wrongKey(config), ...otherCopy(config, all)];
}

function wordsOf(command: string): string[] {
  try {
    return splitCommand(command, 'win32');
  } catch {
    // An unclosed quote is an apostrophe in a path.
    return [command];
  }
}

function argumentsInCommand({ entry: { command, args } }: ValidServer): string[] {
  const [program = '', ...rest] = wordsOf(command);
  const isProgram = !/[\\/]/.test(program) || existsSync(program) || rest.some((word) => word.startsWith('-'));
  if (rest.length === 0 || !isProgram || existsSync(command)) return [];
  const fixed = `"command": ${JSON.stringify(program)}, "args": ${JSON.stringify([...rest, ...args])}`;
  return [`\`command\` has arguments in it, and hosts take all of it as the program's name. Write \`${fixed}\`.`];
}

/** Spaces around the name, or the full-width letters of a Japanese keyboard, are hard to see. */
function mistypedCommand({ entry: { command } }: ValidServer): string[] {
  const meant = (/[\\/]/.test(command) ? command : command.normalize('NFKC')).trim();
  if (meant === command) return [];
  return [`\`command\` has a stray space or a full-width letter. Write \`"command": ${JSON.stringify(meant)}\`.`];
}

function relativePaths({ config, entry, scope }: ValidServer, machine: Machine): string[] {
  const { command, args, cwd } = entry;
  const hasFolder = Boolean(cwd) && readsCwd(config.host.id);
  if (hasFolder || [command, ...args].some((word) => ELSEWHERE.test(word))) return [];
  const folder = defaultFolder(config, machine);
  const packageName = PACKAGE_RUNNER.test(command) ? args.find((arg) => !arg.startsWith('-')) : undefined;
  const paths = [
    ...(/^\S*[\\/]\S*$/.test(command) ? [command] : []),
    ...args.filter((arg) => DOT_PATH.test(arg) || (SCRIPT.test(arg) && arg !== packageName)),
  ];
  const start = config.host.folder === 'project' && scope === 'user' ? 'whichever project is open' : `\`${folder}\``;
  return paths
    .filter((path) => !win32.isAbsolute(path) && !/^[~$%]/.test(path))
    .filter((path) => scope === 'user' || !existsSync(resolve(folder, path)))
    .map(
      (path) => `\`${path}\` is a relative path, and ${hostName(config)} starts in ${start}. Write the absolute path.`,
    );
}

/** A shell that is the command expands for itself. */
function unexpanded({ config, entry }: ValidServer): string[] {
  const { placeholders } = config.host;
  const texts = textsOf(entry).filter(({ field }) => field !== 'args' || !SHELL.test(entry.command));
  return texts.flatMap(({ field, text }) => {
    const filled = findReferences(text, placeholders).map(({ start }) => start);
    const tildes = field === 'env' ? [] : text.matchAll(leadingTilde.pattern);
    return [...text.matchAll(OTHER_HOSTS_PLACEHOLDER), ...tildes]
      .filter(({ index }) => !filled.includes(index))
      .map(([written]) => `${hostName(config)} does not expand \`${written}\`. The server gets it as written.`);
  });
}

function unsetVariables(server: ValidServer, machine: Machine): string[] {
  return referencesIn(server)
    .filter(({ placeholder, text }) => placeholder.kind === 'variable' && !text.startsWith('%'))
    .filter(({ groups: { name = '', fallback } }) => fallback === undefined && variableOf(machine, name) === undefined)
    .map(({ groups, field }) => `\`${groups.name}\` is used in \`${field}\` but is not set in this shell.`);
}

function ignoredProperties({ config, entry }: ValidServer): string[] {
  const isRead = { cwd: readsCwd(config.host.id), envFile: config.host.reads.includes('envFile') };
  return (['cwd', 'envFile'] as const)
    .filter((property) => entry[property] && !isRead[property])
    .map((property) => `${hostName(config)} is not known to read \`${property}\`, so it is left out of the launch.`);
}

function movedTap(server: ValidServer): string[] {
  const missing = missingTapProgram(server);
  return missing === undefined ? [] : [`The tap needs \`${missing}\`, which is gone. Wrap it again, or unwrap it.`];
}

const SERVER_CHECKS = [
  argumentsInCommand,
  mistypedCommand,
  relativePaths,
  unexpanded,
  unsetVariables,
  ignoredProperties,
  movedTap,
];

/** What can be seen to be wrong with an entry without starting it. */
export function serverWarnings(server: ValidServer, machine: Machine): string[] {
  return [...new Set(SERVER_CHECKS.flatMap((check) => check(server, machine)))];
}
