import type { Line } from '../framing/line.ts';
import type { Facts } from '../report/rule.ts';
import { quote, sentences, withoutEscapes } from '../report/wording.ts';
import { programName } from './launch-words.ts';

interface Cause {
  pattern: RegExp;
  /** `subject` is the pattern's first group that matched. Undefined means that it is not this cause after all. */
  fix: string | ((subject: string, facts: Facts) => string | undefined);
}

const isAbsolute = (path: string): boolean => /^(?:[\\/]|[A-Za-z]:)/.test(path);
const inFolder = ({ header }: Facts): string =>
  header.cwd ? `the working folder, ${quote(header.cwd)}` : 'the working folder';

function missingScript(path: string, facts: Facts): string {
  const slashed = path.replaceAll('\\', '/');
  const relative = facts.header.args.find(
    (word) => !isAbsolute(word) && slashed.endsWith(word.replaceAll('\\', '/').replace(/^[./]+/, '/')),
  );
  return sentences(
    relative !== undefined && `${quote(relative)} is looked for in ${inFolder(facts)}, and a host chooses its own.`,
    'Check that the file exists, build the project if it is build output, and give its absolute path.',
  );
}

function missingModule(name: string, facts: Facts): string {
  if (isAbsolute(name) && !name.includes('node_modules')) return missingScript(name, facts);
  if (name.startsWith('.'))
    return `Check the import of ${quote(name)}, and rebuild. An ES module needs the file’s \`.js\` ending.`;
  return `Run \`npm install\` in the server’s folder, and check that its \`package.json\` lists ${quote(name)}.`;
}

function oldRuntime(_: string, { lifetime }: Facts): string {
  const [runtime] = lifetime.events('runtime');
  return sentences(
    `The runtime${runtime ? `, ${quote(`${runtime.name} ${runtime.version}`)},` : ''} is probably too old for this code.`,
    'Install a current one and give its absolute path as `command`: a host may find an older one than your terminal does.',
  );
}

function missingVariable(name: string, { header }: Facts): string {
  if (header.envNames.includes(name))
    return `${quote(name)} is set, so its value is empty or is not what the server expects. Correct it.`;
  return `Set ${quote(name)} under \`env\` in the host’s config, or here with ${quote(`--env ${name}=…`)}. A host does not read your shell’s profile, and a \`.env\` file is found only from the right folder.`;
}

const BUILD_TYPESCRIPT =
  'This Node cannot run that TypeScript. Build the project and launch the `.js` file, or run it with `tsx`.';
const isTypeScriptUnderNode = ({ command, args }: Facts['header']): boolean =>
  programName(command) === 'node' && /\.[cm]?ts$/.test(args[0] ?? '');

const VARIABLE = String.raw`\b([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)\b(?<!\bERR_\w+|MODULE_NOT_FOUND)`;
const ABSENT = String.raw`(?:[Rr]equired|[Mm]issing|not (?:set|defined|found|provided|configured|present)|must be|unset|undefined|empty|NotPresent|KeyError|unbound|[Pp]lease (?:set|provide)|未設定|設定|必要|必須|ありません)`;

/** The narrower and the surer come first. */
const CAUSES: readonly Cause[] = [
  {
    pattern: /^(?:\/usr\/bin\/)?env: .*(?:\\r|\r)|\$'\\r': command not found/,
    fix: 'The script has Windows (CRLF) line endings, which spoil its shebang. Save it with LF endings.',
  },
  {
    pattern:
      /Cannot find module 'node:|ERR_UNKNOWN_BUILTIN_MODULE|(?:fetch|\w+Stream|structuredClone|crypto|AbortController|File|Blob) is not defined|SyntaxError: Unexpected token '?(?:\?|\.|\|\|=|&&=|with\b)|(?:replaceAll|toSorted|findLast|hasOwn|withResolvers) is not a function|UnsupportedClassVersionError|unsupported operand type\(s\) for \||[Rr]equires (?:a different )?(?:Python|Node)|(?:Node(?:\.js)?|Python) (?:version )?[v>=]*\d[\d.]*\+? (?:or \w+ )?(?:is )?required|You must install (?:or update )?\.NET|GLIBC_[\d.]+' not found/,
    fix: oldRuntime,
  },
  {
    pattern: /NODE_MODULE_VERSION|ERR_DLOPEN_FAILED|incompatible architecture/,
    fix: 'A native module was built for another runtime. Launch with the `node` that installed it, by absolute path, or run `npm rebuild`.',
  },
  { pattern: /Cannot find (?:module|package) '([^']+)'/, fix: missingModule },
  {
    pattern: /can't open file '([^']+)'|Unable to access jarfile (.+)|Could not open input file: (.+)/,
    fix: missingScript,
  },
  {
    pattern: /No module named '?([\w.]+)/,
    fix: (name) =>
      `This Python does not have ${quote(name)}. Install it, and give the absolute path of the virtual environment’s \`python\` as \`command\`, or use \`uv run --directory\`.`,
  },
  {
    pattern: /ERR_UNKNOWN_FILE_EXTENSION|Unknown file extension "\.ts"/,
    fix: BUILD_TYPESCRIPT,
  },
  { pattern: /^SyntaxError/, fix: (_, { header }) => (isTypeScriptUnderNode(header) ? BUILD_TYPESCRIPT : undefined) },
  {
    pattern: /Cannot use import statement outside a module|ERR_REQUIRE_ESM|is not defined in ES module scope/,
    fix: 'The code and its package disagree on the module system. For `import`, set `"type": "module"` in `package.json`; for `require`, leave it out.',
  },
  {
    pattern:
      /Could not read package\.json|Missing script: |No `?pyproject\.toml`? found|could not find `Cargo\.toml`|go\.mod file not found|Couldn't find a project to run/,
    fix: (_, facts) =>
      `The project is looked for in ${inFolder(facts)}. Name its folder in the command (\`npm --prefix\`, \`uv --directory\`), or launch the built file by absolute path.`,
  },
  {
    pattern: /npm (?:error|ERR!) (?:404 |could not determine executable)|was not found in the package registry/,
    fix: 'No runnable package has that name. Check its spelling, its scope and its version.',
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
    pattern:
      /command not found: (\S+)|([\w.+-]+): (?:command )?not found$|env: .?([\w.+-]+).?: No such file|'([^']+)' (?:is not recognized as|は、内部コマンド)|spawn (\S+) ENOENT|Failed to spawn: `([^`]+)/,
    fix: (name) =>
      `${quote(name)} is not on the PATH that the server was given. Install it, use its absolute path, or set \`PATH\` under \`env\` in the host’s config.`,
  },
  { pattern: new RegExp(`${VARIABLE}.{0,80}${ABSENT}|${ABSENT}.{0,80}?${VARIABLE}`), fix: missingVariable },
  {
    pattern:
      /(?:api[ _-]?key|token|credentials?).{0,60}(?:required|missing|not (?:set|found|provided)|invalid|must be set)|(?:missing|invalid|no) (?:\w+ )?(?:api[ _-]?key|credentials)|\b401\b.{0,20}Unauthorized/i,
    fix: 'Give the server a valid credential, under `env` in the host’s config or here with `--env`. Its README names the variable.',
  },
  {
    pattern: /EADDRINUSE|[Aa]ddress already in use/,
    fix: 'Another process has that port, often an earlier copy of this server. Stop it, or let the server pick a free port: hosts start several copies.',
  },
  {
    pattern: /ECONNREFUSED|[Cc]onnection refused|ENOTFOUND|getaddrinfo/,
    fix: 'A service that the server needs is not reachable. Start it, or correct its address.',
  },
  {
    pattern: /Unicode(?:En|De)codeError/,
    fix: 'Python is using the system’s code page. Set `PYTHONUTF8=1` under `env` in the host’s config.',
  },
  {
    pattern: /heap out of memory|OutOfMemoryError|^MemoryError/,
    fix: 'It ran out of memory. Load less at once, or raise the runtime’s limit.',
  },
  {
    pattern: /error while loading shared libraries|Library not loaded: /,
    fix: 'Install the system library that it names.',
  },
  {
    pattern:
      /\b(?:ENOENT|EROFS|EACCES|EPERM)\b|FileNotFound|No such file or directory|Read-only file system|[Pp]ermission denied/,
    fix: (_, facts) =>
      `Check that path and its permissions. A relative path starts from ${inFolder(facts)}, and a host may start the server in \`/\`, so build paths from the script’s own location.`,
  },
  {
    pattern: /^usage: |unrecognized arguments|unknown (?:option|flag|command)|arguments are required/i,
    fix: 'The server did not accept its arguments. Compare `args` with its README, with each argument as an item of its own.',
  },
];

const TRACE =
  /^\s+(?:at |File "|from )|^\s*(?:[\^~}]+\s*$|throw |raise |code: |errno: |syscall: )|^Traceback |^Node\.js v|^npm (?:warn|notice|(?:error|ERR!) (?:code|A complete log|$))|^note: run with|^exit status|^\s*$/;
const WARNING = /^\W*(?:[\d:.,TZ /-]+\W*)?(?:warn(?:ing)?|info|debug)\b/i;
const EXCEPTION =
  /^\s*(?:Uncaught )?[\w.]*(?:Error|Exception)\b[^:]{0,40}:|^Exception in thread |^Unhandled exception|^panic: |panicked at /;
const FAILURE = /\b(?:error|fatal|fail(?:ed|ure)?|cannot|unable)\b|エラー|失敗/i;
const SEARCHED_CHARACTERS = 500;

export interface CrashCause {
  line: Line;
  text: string;
  fix: string | undefined;
  /** Whether the line reports a failure, and is not just the last one. */
  isFailure: boolean;
}

/** The line of output that best explains why the process ended, among those that came from `sinceRow` on. */
export function findCrashCause(facts: Facts, sinceRow: number): CrashCause | undefined {
  const lines = facts.output
    .lines()
    .map((line) => ({ line, text: withoutEscapes(line.text.slice(0, SEARCHED_CHARACTERS)) }))
    .filter(({ line, text }) => (line.row >= sinceRow || EXCEPTION.test(text)) && !TRACE.test(text));
  const exception = lines.findLast(({ text }) => EXCEPTION.test(text));
  // What comes before an exception is often source code, or a complaint that the server survived.
  const suspects = lines.slice(exception ? lines.indexOf(exception) : 0).filter(({ text }) => !WARNING.test(text));

  for (const { pattern, fix } of CAUSES) {
    for (const { line, text } of suspects) {
      const match = pattern.exec(text);
      if (!match) continue;
      const subject = match.slice(1).find(Boolean) ?? '';
      const advice = typeof fix === 'string' ? fix : fix(subject, facts);
      if (advice !== undefined) return { line, text, fix: advice, isFailure: true };
    }
  }
  // Rust puts the reason on the line after the place.
  const reason = exception && /panicked at .*:$/.test(exception.text) ? lines[lines.indexOf(exception) + 1] : undefined;
  const failure = reason ?? exception ?? lines.findLast(({ text }) => FAILURE.test(text));
  const best = failure ?? lines.at(-1);
  return best && { ...best, fix: undefined, isFailure: failure !== undefined };
}
