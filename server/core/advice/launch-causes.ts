import type { Facts } from '../report/rule.ts';
import { quote, sentences } from '../report/wording.ts';
import { type Cause, inFolder } from './cause.ts';
import { programName, runs } from './launch-words.ts';

const OLDEST_CURRENT_NODE = 22;
const CLEAR_NPX_CACHE =
  'The copy in npx’s cache is probably damaged. Delete the `_npx` folder in the one that `npm config get cache` names, and start again.';
const BUILD_TYPESCRIPT =
  'This Node cannot run that TypeScript. Build the project and launch the `.js` file, or run it with `tsx`.';

const isAbsolute = (path: string): boolean => /^(?:[\\/]|[A-Za-z]:)/.test(path);
const slashed = (path: string): string => path.replaceAll(/\\+/g, '/');

/** The argument that a runtime made this path of. */
function argumentFor(path: string, { header }: Facts): string | undefined {
  return header.args.find((word) => word !== '' && `/${slashed(path)}`.endsWith(slashed(word).replace(/^[./]*/, '/')));
}

function missingScript(path: string, facts: Facts): string {
  const word = argumentFor(path, facts) ?? '';
  if (/^["'~]|\$|%\w+%/.test(word))
    return `No shell reads \`args\`, so ${quote(word)} is taken as it stands. Write the path out in full, with no \`~\`, variables or inner quotes.`;
  if (word.includes(' -')) return `${quote(word)} is one item of \`args\`. Make each argument an item of its own.`;
  const { args } = facts.header;
  const next = args[args.indexOf(word) + 1] ?? '';
  if (isAbsolute(word) && !/\.\w+$/.test(word) && /^\w.*\.\w+$/.test(next))
    return `The path was split at a space. Make ${quote(`${word} ${next}`, 200)} one item of \`args\`.`;
  return sentences(
    word !== '' &&
      !isAbsolute(word) &&
      `${quote(word)} is looked for in ${inFolder(facts)}, and a host chooses its own.`,
    'Check that the file exists, build the project if it is build output, and give its absolute path.',
  );
}

function missingModule(name: string, facts: Facts): string {
  if (isAbsolute(name) && (argumentFor(name, facts) !== undefined || !name.includes('node_modules')))
    return missingScript(name, facts);
  if (name.startsWith('.')) return `Check the path in the import of ${quote(name)}, and rebuild.`;
  return `Run \`npm install\` in the server’s folder, and check that its \`package.json\` lists ${isAbsolute(name) ? 'that package' : quote(name)}.`;
}

function missingProgram(name: string, facts: Facts): string {
  if (/\.(?:py|env)$/.test(name)) return missingScript(name, facts);
  if (isAbsolute(name))
    return `There is no program at ${quote(name)}. If that path was cut at a space, quote it, or launch the program without a shell.`;
  return `${quote(name)} is not on the PATH that the server was given. Install it, use its absolute path, or set \`PATH\` under \`env\` in the host’s config.`;
}

function oldRuntime(_: string, { lifetime }: Facts): string {
  const [runtime] = lifetime.events('runtime');
  return sentences(
    `The runtime${runtime ? `, ${quote(`${runtime.name} ${runtime.version}`)},` : ''} is probably too old for this code.`,
    'Install a current one and give its absolute path as `command`: a host may find an older one than your terminal does.',
  );
}

/** A typo gives these errors too. Node signs a crash with its version, which may be that of a child process. */
function maybeOldNode(subject: string, facts: Facts): string | undefined {
  const signed = facts.output.lines().findLast(({ text }) => text.startsWith('Node.js v'));
  const isCurrent = Number.parseInt(signed?.text.slice('Node.js v'.length) ?? '', 10) >= OLDEST_CURRENT_NODE;
  return isCurrent ? undefined : oldRuntime(subject, facts);
}

function syntaxError(subject: string, facts: Facts): string | undefined {
  const { command, args } = facts.header;
  if (programName(command) === 'node' && /\.[cm]?ts$/.test(args[0] ?? '')) return BUILD_TYPESCRIPT;
  const [runtime] = facts.lifetime.events('runtime');
  return runtime?.name === 'python' && /^(?:2|3\.\d)\./.test(runtime.version) ? oldRuntime(subject, facts) : undefined;
}

/** Why the server's own code never ran: a shell, a launcher, the runtime or an import. The narrower come first. */
export const LAUNCH_CAUSES: readonly Cause[] = [
  {
    pattern: /^(?:\/usr\/bin\/)?env: .*(?:\\r|\r)|\$'\\r': command not found|\r(?:'|: )/,
    fix: 'The script has Windows (CRLF) line endings, so the last word of each line ends in a carriage return. Save it with LF endings.',
  },
  {
    pattern: /\ufeff#!/,
    fix: 'The script starts with a byte order mark, which hides its shebang. Save it as UTF-8 without one.',
  },
  {
    pattern: /jsonrpc.*(?:: (?:command )?not found$|is not recognized as)/,
    fix: 'A shell is reading the messages as commands. Give it the server to run, after `-c` (`/c` for `cmd`), or launch the server directly.',
  },
  {
    pattern:
      /: (?:import|from|const|use strict): (?:command )?not found$|: Syntax error: (?:word|"\(") unexpected|syntax error near unexpected token `[(']/,
    fix: 'A shell is running a script that is probably not meant for it, as happens with no shebang. Make its first line `#!/usr/bin/env node`, or name its own interpreter there.',
  },
  {
    pattern: /^Python was not found.*Microsoft Store/,
    fix: 'That `python` is only a shortcut to the Microsoft Store. Give the absolute path of a real `python.exe` as `command`.',
  },
  {
    pattern: /running scripts is disabled|about_Execution_Policies|PSSecurityException/,
    fix: 'PowerShell’s execution policy blocks the script. Launch the program without PowerShell, or its `.cmd` in place of its `.ps1`.',
  },
  {
    pattern: /^No (?:preset )?version (?:is set|installed) for command/,
    fix: 'The version manager chooses a runtime by folder, and has none for this one. Set a default version, or give the runtime’s absolute path.',
  },
  {
    pattern:
      /Cannot find module 'node:|ERR_UNKNOWN_BUILTIN_MODULE|^ERROR: You must supply a command|UnsupportedClassVersionError|unsupported operand type\(s\) for \|: '(?:type|_|types\.)|[Rr]equires (?:a different )?(?:Python|Node)|does not satisfy Python|(?:Node(?:\.js)?|Python) (?:version )?[v>=]*\d[\d.]*\+? (?:or \w+ )?(?:is )?required|You must install (?:or update )?\.NET|GLIBC_[\d.]+' not found/,
    fix: oldRuntime,
  },
  {
    pattern:
      /\b(?:fetch|(?:Readable|Writable|Transform)Stream|structuredClone|crypto|AbortController|File|Blob) is not defined|SyntaxError: Unexpected (?:token|identifier) '?(?:\?[?=]*|\.|\|\|=|&&=|with)'?$|(?:replaceAll|toSorted|findLast|hasOwn|withResolvers) is not a function/,
    fix: maybeOldNode,
  },
  {
    pattern: /: bad option: (\S+)/,
    fix: (flag) =>
      `This Node does not know ${quote(flag)}. Use a newer one, or put the server’s own flags after its file.`,
  },
  {
    pattern: /NODE_MODULE_VERSION|ERR_DLOPEN_FAILED|Could not locate the bindings file/,
    fix: 'A native module was built for another runtime. Launch with the `node` that installed it, by absolute path, or run `npm rebuild`.',
  },
  {
    pattern: /incompatible architecture|[Ee]xec format error|Bad CPU type|no matching manifest for/,
    fix: 'It was built for another processor or system. Install or build it again for this one.',
  },
  { pattern: /(?:ENOTEMPTY|Cannot find (?:module|package)).*[\\/]_npx[\\/]/, fix: CLEAR_NPX_CACHE },
  {
    pattern: /Cannot find module '.*[\\/][^.\\/']+' imported from|ERR_UNSUPPORTED_DIR_IMPORT/,
    fix: 'An ES module must import a file by its whole name. Add the `.js` ending, also in TypeScript, and rebuild.',
  },
  { pattern: /Cannot find (?:module|package) '([^']+)'/, fix: missingModule },
  {
    pattern: /Operation not permitted|EPERM/,
    fix: (_, { header }) =>
      header.platform === 'darwin'
        ? 'macOS keeps apps out of Desktop, Documents and Downloads. Move the files elsewhere, or allow the host under Privacy & Security.'
        : undefined,
  },
  {
    pattern:
      /can't open file '([^']+)'|can't find '__main__' module in '([^']+)'|Unable to access jarfile (.+)|Could not open input file: (.+)|Can't open perl script "([^"]+)|No such file or directory -- (.+) \(LoadError/,
    fix: missingScript,
  },
  {
    pattern: /'(\w+)' is not a package|partially initialized module '(\w+)'/,
    fix: (name) =>
      `A file of yours called ${quote(`${name}.py`)} hides the package of that name, or two files import each other. Rename it, or break the circle.`,
  },
  {
    pattern: /No module named '?([\w.]+)/,
    fix: (name) =>
      name.includes('.')
        ? `This Python has that package, but no ${quote(name)} in it. Install the version that the code was written for, or correct the import.`
        : `This Python does not have ${quote(name)}. Install it, and give the absolute path of the virtual environment’s \`python\` as \`command\`, or use \`uv run --directory\`.`,
  },
  {
    pattern: /attempted relative import/,
    fix: 'A file of a package was run as a script. Launch it as a module: `python -m package.module`.',
  },
  {
    pattern: /cannot import name '|does not provide an export named|ERR_PACKAGE_PATH_NOT_EXPORTED/,
    fix: 'Check the spelling of that import. If it is right, the installed version of the package is not the one that the code was written for: pin that one.',
  },
  {
    pattern: /cannot load such file -- |Can't locate \S+\.pm in @INC|NoClassDefFoundError|vendor\/autoload\.php/,
    fix: 'A dependency is missing for this runtime. Install or package it, and give the absolute path of the runtime that has it.',
  },
  {
    pattern: /no main manifest attribute|Could not find or load main class/,
    fix: 'Build a jar that names its `Main-Class` and holds its dependencies, and launch it with `java -jar` and its absolute path.',
  },
  {
    pattern: /ERR_UNKNOWN_FILE_EXTENSION|ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX|Unknown file extension "\.ts"/,
    fix: BUILD_TYPESCRIPT,
  },
  { pattern: /^SyntaxError/, fix: syntaxError },
  {
    pattern: /Cannot use import statement outside a module|ERR_REQUIRE_ESM|is not defined in ES module scope/,
    fix: 'The code and its package disagree on the module system. For `import`, set `"type": "module"` in `package.json`; for `require`, leave it out.',
  },
  {
    pattern: /ERR_UNSUPPORTED_ESM_URL_SCHEME/,
    fix: '`import()` takes a URL, and a Windows path is not one. Pass it `pathToFileURL(path).href`.',
  },
  {
    pattern: /run again with the (--allow-\w+) flag/,
    fix: (flag) => `Add ${quote(flag)} to \`args\`, before the script.`,
  },
  {
    pattern:
      /Could not read package\.json|No `?pyproject\.toml`? found|could not find `Cargo\.toml`|go\.mod file not found|Could not locate Gemfile|Couldn't find a project to run/,
    fix: (_, facts) =>
      `The project is looked for in ${inFolder(facts)}. Name its folder in the command (\`npm --prefix\`, \`uv --directory\`), or launch the built file by absolute path.`,
  },
  {
    pattern: /Missing script: /,
    fix: 'Name a script that `package.json` has, and its folder with `npm --prefix`. Or launch the built file with `node`.',
  },
  {
    pattern: /^error: .*\(os error [23]\)$/,
    fix: (_, { header }) =>
      runs(header, /^uv$/) && header.args.includes('--directory')
        ? 'Check that the folder after `--directory` exists, and write it as an absolute path.'
        : undefined,
  },
  {
    pattern:
      /npm (?:error|ERR!) (?:404 |could not determine executable)|No matching version found|was not found in the package registry|pull access denied|manifest unknown/,
    fix: 'No runnable package or image has that name. Check its spelling, its scope and its version, and whether it must be built first.',
  },
  {
    pattern: /is not provided by package|does not provide any executables/,
    fix: 'The package’s program has another name. Give both: `uvx --from PACKAGE PROGRAM`.',
  },
  {
    pattern: /ENOENT.*lstat '.*\\Roaming\\npm'/,
    fix: 'npx needs that folder. Create it, empty.',
  },
  {
    pattern: /cache folder contains root-owned files/,
    fix: 'An earlier `sudo npm` left files in npm’s cache. Run the `chown` command that npm prints.',
  },
  {
    pattern: /input device is not a TTY|cannot attach stdin to a TTY/,
    fix: 'Remove `-t`: a server needs `docker run -i` and no terminal.',
  },
  {
    pattern: /Cannot connect to the Docker daemon|error during connect: |failed to connect to the docker API/,
    fix: 'Start Docker before the host.',
  },
  {
    pattern: /permission denied while trying to connect to the docker/i,
    fix: 'Your user may not use Docker. Give it access, usually through the `docker` group, and log in again.',
  },
  {
    pattern: /container name .* is already in use/,
    fix: 'Remove `--name` and add `--rm`: hosts start several copies of a server.',
  },
  {
    pattern: /^\S*sh: (?:(?:line )?\d+: )?(.+): Permission denied$/,
    fix: (file) => `The shell may not use ${quote(file, 200)}. If it is the program, run \`chmod +x\` on it.`,
  },
  {
    // `cmd` writes in the system's language and code page. In Shift_JIS, は starts with the byte 82.
    pattern:
      /command not found: (\S+)|(?<![\w.+-])([\w.+-]+): (?:command )?not found$|env: .?([\w.+-]+).?: No such file|'([^']+)' (?:is not recognized as|は、内部コマンド|\udc82|不是内部或外部命令)|spawn (\S+) ENOENT|Failed to spawn: `([^`]+)|exec: "([^"]+)": executable file not found/,
    fix: missingProgram,
  },
  {
    pattern: /error while loading shared libraries|Library not loaded: |DLL load failed/,
    fix: 'Install the system library that it needs.',
  },
];
