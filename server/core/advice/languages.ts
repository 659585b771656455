/** How one language does the things that a fix asks for. */
export interface Language {
  name: string;
  /** Matches the program's name, or a file among its arguments. */
  launch: RegExp;
  /** Output that only this language prints. */
  output?: RegExp;
  /** Writes `%` to stderr. */
  logs: string;
  /** Writes one message: compact, with its newline, flushed. */
  sends: string;
  /** How to catch a dependency's prints. */
  redirects?: string;
  flushes?: string;
  usesUtf8?: string;
}

export const LANGUAGES: readonly Language[] = [
  {
    name: 'Python',
    launch: /^(?:python[\d.]*w?|py|uvx?|pipx|poetry|pdm|hatch|conda|fastmcp)$|\.pyz?$/,
    output: /^Traceback \(most recent|^ {2}File ".*", line \d|^\{'[^']*': |^(?:DEBUG|INFO|WARNING|ERROR):[\w.]+:/,
    logs: 'print(%, file=sys.stderr)',
    sends: 'print(json.dumps(message), flush=True)',
    redirects: 'within `with contextlib.redirect_stdout(sys.stderr):`',
    flushes: 'sys.stdout.flush()',
    usesUtf8: 'sys.stdout.reconfigure(encoding="utf-8")',
  },
  {
    name: 'JavaScript',
    launch: /^(?:node|nodejs|npx|npm|pnpm|pnpx|yarn|tsx|ts-node|bunx?|deno|nodemon)$|\.[cm]?[jt]s$/,
    output: /^\s+at .*\.[cm]?[jt]s:\d+:\d+|^Node\.js v\d/,
    logs: 'console.error(%)',
    redirects: 'after `console.log = console.info = console.error`',
    sends: String.raw`process.stdout.write(JSON.stringify(message) + "\n")`,
  },
  {
    name: 'Dart',
    launch: /^(?:dart|flutter|fvm)$|\.dart$/,
    output: /^flutter: |\(package:\w+\/.*\.dart|^Building package executable/,
    logs: 'stderr.writeln(%)',
    sends: 'stdout.writeln(jsonEncode(message))',
    flushes: 'await stdout.flush()',
    usesUtf8: 'stdout.encoding = utf8',
  },
  {
    name: 'Go',
    launch: /^go$|\.go$/,
    output: /^goroutine \d+ \[|\.go:\d+/,
    logs: 'fmt.Fprintln(os.Stderr, %)',
    sends: 'json.NewEncoder(os.Stdout).Encode(message)',
    flushes: 'writer.Flush()',
  },
  {
    name: 'Rust',
    launch: /^cargo$|(?:^|\/)target\/(?:debug|release)\//,
    output: /^thread '.*panicked at|RUST_BACKTRACE/,
    logs: 'eprintln!(%)',
    sends: 'println!("{}", serde_json::to_string(&message)?)',
    flushes: 'stdout.flush()',
  },
  {
    name: 'Java',
    launch: /^(?:javaw?|gradlew?|mvnw?|jbang|kotlin|scala)$|\.(?:jar|java|kts?)$/,
    output: /^Exception in thread "|^\s+at .*\.(?:java|kt):\d+\)|:: Spring Boot ::/,
    logs: 'System.err.println(%)',
    sends: 'System.out.println(mapper.writeValueAsString(message))',
    flushes: 'System.out.flush()',
    usesUtf8: 'System.setOut(new PrintStream(System.out, true, StandardCharsets.UTF_8))',
  },
  {
    name: 'C#',
    launch: /^(?:dotnet|dnx)$|\.(?:dll|csproj|cs)$/,
    output: /^Unhandled exception\. \w+\.|^(?:info|warn|dbug|fail): [\w.]+\[\d+\]/,
    logs: 'Console.Error.WriteLine(%)',
    sends: 'Console.WriteLine(JsonSerializer.Serialize(message))',
    flushes: 'writer.Flush()',
    usesUtf8: 'new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false)) { AutoFlush = true }',
  },
  {
    name: 'Ruby',
    launch: /^(?:ruby|bundle|rails)$|\.rb$/,
    output: /\.rb:\d+:in /,
    logs: 'warn(%)',
    sends: '$stdout.puts(JSON.generate(message)); $stdout.flush',
    flushes: '$stdout.sync = true',
    usesUtf8: '$stdout.set_encoding("UTF-8")',
  },
  {
    name: 'PHP',
    launch: /^(?:php[\d.]*|composer)$|\.(?:php|phar)$/,
    output: /\.php on line \d/,
    logs: 'fwrite(STDERR, % . PHP_EOL)',
    sends: String.raw`fwrite(STDOUT, json_encode($message) . "\n")`,
    flushes: 'fflush(STDOUT)',
  },
  {
    name: 'Swift',
    launch: /^swift$|\.swift$/,
    logs: 'fputs(%, stderr)',
    sends: 'print(json); fflush(stdout)',
    flushes: 'fflush(stdout)',
  },
  {
    name: 'Perl',
    launch: /^perl$|\.pl$/,
    logs: 'print STDERR %',
    sends: String.raw`$| = 1; print encode_json($message), "\n"`,
    flushes: '$| = 1',
  },
  {
    name: 'PowerShell',
    launch: /^(?:pwsh|powershell)$|\.ps1$/,
    logs: '[Console]::Error.WriteLine(%)',
    sends: '[Console]::Out.WriteLine(($message | ConvertTo-Json -Compress -Depth 20))',
    flushes: '[Console]::Out.Flush()',
    usesUtf8: '[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)',
  },
  {
    name: 'shell',
    launch: /^(?:ba|z|da)?sh$|\.(?:sh|bat|cmd)$/,
    logs: 'echo % >&2',
    sends: 'jq --compact-output --unbuffered .',
  },
];
