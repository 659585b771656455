import { withoutEscapes } from '../report/wording.ts';

/** A tool or library that is known to print to stdout, and the way to stop it. */
export interface Writer {
  name: string;
  pattern: RegExp;
  fix: string;
}

/** The first that matches a line wins, so the narrower of two comes first. */
const WRITERS: readonly Writer[] = [
  {
    name: 'dotenvx',
    pattern: /\[dotenvx@\d|^⟐ inject/,
    fix: 'Silence dotenvx: `dotenvx run --quiet`, or `config({ quiet: true })`.',
  },
  {
    name: 'dotenv',
    pattern: /\[dotenv@\d|inject(?:ing|ed) env \(\d+\)/,
    fix: 'Silence dotenv: `dotenv.config({ quiet: true })`, or set `DOTENV_CONFIG_QUIET=true` in the host’s `env`.',
  },
  {
    name: 'Gradle',
    pattern: /^> (?:Task|Configure project) :|^BUILD SUCCESSFUL in |^Starting a Gradle Daemon|^Welcome to Gradle/,
    fix: 'Build first and launch the jar with `java -jar`, or run `gradle --quiet --console=plain`.',
  },
  {
    name: 'pnpm',
    pattern: /^> \S+@\S* [\w:.-]+ (?:\/|[A-Za-z]:\\)|^Progress: resolved \d/,
    fix: 'Run `pnpm --silent` to drop its header, or launch the built file with `node` directly.',
  },
  {
    name: 'npm',
    pattern: /^> (?:\S+@\S+ [\w:.-]+|(?:pre)?(?:start|dev|serve|build))$/,
    fix: 'Run `npm --silent` to drop its header (`npm run --silent start`), or launch the built file with `node` directly.',
  },
  {
    name: 'npm install',
    pattern: /^(?:added \d+ packages?|up to date, audited|found \d+ vulnerabilit)/,
    fix: 'Install ahead of time, or send that step to stderr: `npm install --silent >&2`.',
  },
  {
    name: 'Yarn',
    pattern: /^yarn (?:run|node) v\d|^\$ (?:node|tsx|ts-node|tsc) |^Done in [\d.]+s\.$/,
    fix: 'Run `yarn --silent` to drop its header, or launch the built file with `node` directly.',
  },
  { name: 'nodemon', pattern: /^\[nodemon\] /, fix: 'Launch the server with `node`. The host does the restarting.' },
  {
    name: 'uv',
    pattern:
      /^\s*(?:Resolved|Installed|Prepared|Audited|Uninstalled) \d+ packages? in |^Using CPython |^Creating virtual environment at|^Bytecode compiled \d/,
    fix: 'uv prints this to stderr, so a wrapper is merging the streams: remove its `2>&1`, or run `uv --quiet`.',
  },
  {
    name: 'pip',
    pattern: /^Requirement already satisfied: |^Collecting [\w-]+|^Successfully installed /,
    fix: 'Install ahead of time, or send that step to stderr: `pip install --quiet … >&2`.',
  },
  {
    name: 'Maven',
    pattern: /^\[INFO\] (?:Scanning for projects|-{3}|BUILD |Building \S+ \d)/,
    fix: 'Build first and launch the jar with `java -jar`, or run `mvn --quiet`.',
  },
  {
    name: 'Spring Boot',
    pattern: /:: Spring Boot ::|(?:INFO|WARN|DEBUG|ERROR) +\d+ --- \[/,
    fix: 'Set `spring.main.banner-mode=off`, and give the console appender `<target>System.err</target>` in `logback-spring.xml`.',
  },
  {
    name: 'Logback or Log4j',
    pattern: /\d\d:\d\d:\d\d[.,]\d{3} \[[\w -]+\] (?:INFO|DEBUG|WARN|ERROR) +\w+\.\w/,
    fix: 'Point the console appender at stderr: `<target>System.err</target>` in Logback, `target="SYSTEM_ERR"` in Log4j.',
  },
  {
    name: '.NET logging',
    pattern: /^(?:trce|dbug|info|warn|fail|crit): [\w.]+\[\d+\]/,
    fix: 'Send it to stderr: `builder.Logging.AddConsole(o => o.LogToStandardErrorThreshold = LogLevel.Trace)`.',
  },
  {
    name: 'Serilog',
    pattern: /^\[\d\d:\d\d:\d\d (?:VRB|DBG|INF|WRN|ERR|FTL)\] /,
    fix: 'Send it to stderr: `WriteTo.Console(standardErrorFromLevel: LogEventLevel.Verbose)`.',
  },
  {
    name: 'dotnet run',
    pattern: /^Using launch settings from |^Building\.\.\.$|: warning (?:CS|NU)\d{4}:/,
    fix: 'Build first, then launch the built program, or run `dotnet run --no-build --no-launch-profile`.',
  },
  {
    name: 'pino',
    pattern: /^\{"level":(?:\d+|"\w+"),"time":[^,]+,"pid":|^\{"level":\d+,"time":|^\[[\d:.]+\] [A-Z]+ \([^)]*\d+\):/,
    fix: 'Send pino to stderr: `pino(pino.destination(2))`, or `destination: 2` in a transport’s options.',
  },
  {
    name: 'winston',
    pattern: /^\{"level":"[a-z]+","message":|^\{"message":".*","level":"[a-z]+"|^(?:info|verbose|silly|http): /,
    fix: 'Send every level to stderr: `new winston.transports.Console({ stderrLevels: Object.keys(winston.config.npm.levels) })`.',
  },
  {
    name: 'structlog',
    pattern: /\[(?:info {4,5}|debug {3,4}|warning {1,2}|error {3,4})\] |^\{.*"event": "/,
    fix: 'Send it to stderr: `structlog.configure(logger_factory=structlog.PrintLoggerFactory(sys.stderr))`.',
  },
  {
    name: 'Python logging',
    pattern: /^(?:DEBUG|INFO|WARNING|ERROR):[\w.]+:|\d\d:\d\d:\d\d,\d{3} - [\w.]+ - [A-Z]+ - /,
    fix: 'A handler writes to `sys.stdout`. Give it stderr: `logging.basicConfig(stream=sys.stderr)`.',
  },
  { name: 'SQLAlchemy', pattern: / INFO sqlalchemy\.engine/, fix: 'Remove `echo=True`, which logs to stdout.' },
  {
    name: 'Loguru',
    pattern: /\d\d:\d\d:\d\d\.\d{3} \| [A-Z]+ +\| /,
    fix: 'A sink writes to `sys.stdout`. Give it stderr: `logger.remove(); logger.add(sys.stderr)`.',
  },
  {
    name: 'pygame',
    pattern: /^pygame(?:-ce)? \d.*\(SDL |^Hello from the pygame community/,
    fix: 'Set `PYGAME_HIDE_SUPPORT_PROMPT=1` in the host’s `env`.',
  },
  {
    name: 'Prisma',
    pattern: /^prisma:(?:query|info) /,
    fix: 'Remove the client’s `log` option, or give its levels `emit: "event"`.',
  },
  {
    name: 'NestJS',
    pattern: /^\[Nest\] \d+ /,
    fix: 'Create the app with `{ logger: false }`, or with a logger that writes to stderr.',
  },
  {
    name: 'Rust tracing',
    pattern: /^\d{4}-\d\d-\d\dT[\d:]+\.\d{6}Z +(?:TRACE|DEBUG|INFO|WARN|ERROR) \w+(?:::\w+)*: /,
    fix: 'Send it to stderr: `tracing_subscriber::fmt().with_writer(std::io::stderr)`.',
  },
  {
    name: 'Go slog',
    pattern: /^time=\S+ level=[A-Z]+ |^\{"time":"[^"]+","level":"[A-Z]+",/,
    fix: 'Give the handler stderr: `slog.NewTextHandler(os.Stderr, nil)`.',
  },
  { name: 'Gin', pattern: /^\[GIN(?:-debug)?\] /, fix: 'Send it to stderr: `gin.DefaultWriter = os.Stderr`.' },
  {
    name: 'PHP',
    pattern: /^(?:PHP )?(?:Warning|Deprecated|Notice): .* on line \d/,
    fix: 'Send PHP’s warnings to stderr: `php -d display_errors=stderr`.',
  },
  {
    name: 'dart run',
    pattern: /^Resolving dependencies(?:\.\.\.| in )|^Building package executable/,
    fix: 'Build first with `dart compile exe`, and launch the result.',
  },
  {
    name: 'make',
    pattern: /^make(?:\[\d+\])?: (?:Entering|Leaving|Nothing)/,
    fix: 'Run `make --silent`, or launch the built program directly.',
  },
  {
    name: 'a batch file',
    pattern: /^[A-Z]:\\[^>]*>\S|^Active code page: \d|^現在のコード ページ: \d/,
    fix: 'Start the batch file with `@echo off`, and add `>nul` to commands that print, such as `chcp`.',
  },
  {
    name: 'a shell profile',
    pattern:
      /^Now using node v|^Using Node v\d|^Last login: |^Agent pid \d|^Welcome to (?:Ubuntu|Debian|fish)|^direnv: |^\[oh-my-zsh\]|^Loading personal and system profiles/,
    fix: 'Launch the server without a login shell (`-NoProfile` in PowerShell), or add `>&2` to that line of your profile, such as `.zshrc` or `.bashrc`.',
  },
];

const SEARCHED_CHARACTERS = 400;

export function writerOf(text: string): Writer | undefined {
  const plain = withoutEscapes(text.slice(0, SEARCHED_CHARACTERS));
  return WRITERS.find(({ pattern }) => pattern.test(plain));
}

/** Each once, in order of appearance. */
export function writersOf(texts: readonly string[]): Writer[] {
  return [...new Set(texts.flatMap((text) => writerOf(text) ?? []))];
}
