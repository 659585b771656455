import type { Facts } from '../report/rule.ts';
import { listed, quote, sentences } from '../report/wording.ts';
import { type Cause, inFolder } from './cause.ts';
import { isContainer, launchWords } from './launch-words.ts';

const MAX_NAMED_VARIABLES = 5;
/** Upper case with an underscore, or without one where the words around it say that it is a variable. */
const VARIABLE =
  /\b(?!ERR_|MODULE_NOT_FOUND|RUST_BACKTRACE)[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b|(?<=KeyError: '|variable:? ['"`$]?|環境変数 ?)[A-Z]{3,}\b|\b[A-Z]{3,}(?= env(?:ironment)? var)/g;
const ABSENT =
  /required|missing|not (?:set|defined|found|provided|configured|present)|must be|\bunset|undefined|empty|NotPresent|KeyError|unbound|(?:please|^|[:.]) ?(?:set|provide|export) |\bno \w+ (?:found|set|provided)|設定|必要|必須|ありません|見つかりません|设置|缺少/i;
const NAME_IN_CODE = /ReferenceError|NameError|Cannot read propert/;

function missingVariables(text: string, { header }: Facts): string | undefined {
  const names = [...new Set(text.match(VARIABLE))].slice(0, MAX_NAMED_VARIABLES);
  if (names.length === 0 || !ABSENT.test(text) || NAME_IN_CODE.test(text)) return undefined;
  const isPassedIn = (name: string): boolean =>
    !isContainer(header) || launchWords(header).some((word) => word.includes(name) || word.startsWith('--env-file'));
  const shutOut = names.find((name) => !isPassedIn(name));
  if (shutOut !== undefined)
    return `A container gets only the variables that it is handed. Add ${quote(`-e ${shutOut}`)} before the image’s name, and set ${quote(shutOut)} under \`env\` in the host’s config.`;
  const absent = names.filter((name) => !header.envNames.includes(name));
  if (absent.length === 0)
    return `${quote(names[0] ?? '')} is set, so its value is empty or is not what the server expects. Correct it.`;
  return sentences(
    `Set ${listed(absent.map((name) => quote(name)))} under \`env\` in the host’s config, or here with ${quote(`--env ${absent[0]}=…`)}.`,
    'A host does not read your shell’s profile, and a `.env` file is found only from the right folder.',
  );
}

/** What a server that has started commonly lacks or trips over. The narrower come first. */
export const PROGRAM_CAUSES: readonly Cause[] = [
  {
    pattern:
      /self[- _]signed[ _]cert|unable to (?:get local issuer|verify the first)|CERTIFICATE_VERIFY_FAILED|UnknownIssuer/i,
    fix: 'A proxy’s certificate is not trusted. Name its CA file under `env`: `NODE_EXTRA_CA_CERTS` for Node, `SSL_CERT_FILE` for Python and uv.',
  },
  {
    pattern: /^(.+)$/s,
    fix: missingVariables,
  },
  {
    pattern: /value: NotPresent|environment variable not found/,
    fix: 'The code reads a variable that is not set. Set it under `env` in the host’s config, or here with `--env`.',
  },
  {
    pattern: /validation errors? for \w*(?:Settings|Config)\w* (\w+) Field required/,
    fix: (field, facts) => missingVariables(`environment variable ${field.toUpperCase()} is required`, facts),
  },
  {
    pattern:
      /(?:api[ _-]?key|\btoken|credentials?).{0,60}(?:required|missing|not (?:set|found|provided)|invalid|must be set)|(?:missing|invalid|no) (?:\w+ )?(?:api[ _-]?key|credentials)|\b401\b.{0,20}Unauthorized|(?:API ?キー|トークン|認証情報).{0,20}(?:ません|必要|未設定|無効)/i,
    fix: 'Give the server a valid credential, under `env` in the host’s config or here with `--env`. Its README names the variable.',
  },
  {
    pattern: /Server does not support (\w+) \(required for/,
    fix: (capability) =>
      `Declare ${quote(`${capability}: {}`)} in the \`capabilities\` that the server is created with.`,
  },
  {
    pattern: /Already running asyncio|cannot be called from a running event loop/,
    fix: '`mcp.run()` starts its own event loop. Call it from plain code, not from an `async` function or through `asyncio.run`.',
  },
  {
    pattern: /KeyError: 'id'|key not found: "id"/,
    fix: 'A notification has no `id`. Check for one first, and send no reply without it.',
  },
  {
    pattern: /EADDRINUSE|[Aa]ddress already in use|port is already allocated|[Oo]nly one usage of each socket address/,
    fix: 'Another process has that port, often an earlier copy of this server. Stop it, or let the server pick a free port: hosts start several copies.',
  },
  {
    pattern: /EBUSY|being used by another process|database is locked|[Cc]ould not set lock/,
    fix: 'Another process holds that file, often an earlier copy of this server. Quit the host fully, and stop any copy that is left.',
  },
  {
    pattern: /ECONNREFUSED|[Cc]onnection refused|actively refused|ENOTFOUND|ETIMEDOUT|getaddrinfo/,
    fix: 'A service that the server needs is not reachable. Start it, or correct its address.',
  },
  {
    pattern: /Unicode(?:En|De)codeError|codec can't (?:en|de)code/,
    fix: 'Python is probably using the system’s code page. Set `PYTHONUTF8=1` under `env` in the host’s config, or pass the right `encoding`.',
  },
  {
    pattern: /heap out of memory|OutOfMemoryError|^MemoryError|Allowed memory size of/,
    fix: 'It ran out of memory. Load less at once, or raise the runtime’s limit.',
  },
  {
    pattern:
      /\b(?:ENOENT|EROFS|EACCES|EPERM)\b|FileNotFound|no such file or directory|read-only file system|permission denied|access is denied|unable to open database file|cannot find the (?:file|path) specified|指定された(?:パス|ファイル)が見つかりません|アクセスが拒否/i,
    fix: (_, facts) =>
      `Check that path and its permissions. A relative path starts from ${inFolder(facts)}, and a host chooses its own, so build paths from the script’s own location.`,
  },
  {
    pattern:
      /unrecognized arguments|unknown (?:option|flag|command)|arguments are required|no such option|missing (?:option|argument)/i,
    fix: 'The server did not accept its arguments. Compare `args` with its README, with each argument as an item of its own.',
  },
  {
    pattern: /^usage:/i,
    fix: 'It printed its usage, so it wants other arguments, such as a subcommand that starts the server. Compare `args` with its README.',
  },
];
