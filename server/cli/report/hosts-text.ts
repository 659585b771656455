import { joinCommand } from '../../core/text/command-line.ts';
import { visible } from '../../core/text/visible.ts';
import type { ServerCheck } from '../../core/wire/host-checks.ts';
import { type ConfigListing, pointsToHost, type ServerListing, type WrapOutcome } from '../../core/wire/hosts.ts';
import { hanging, pageWidth } from '../terminal/layout.ts';
import { colors, prose } from '../terminal/colors.ts';

type Checks = Map<ServerListing, ServerCheck>;

const MARKS = { error: colors.red('✖'), warning: colors.yellow('!'), info: colors.dim('–'), ok: colors.green('✓') };

const NO_SERVERS = `No stdio server is configured for this user or this folder in Claude Desktop, Claude Code, Cursor,
VS Code, Windsurf, Zed, Codex or Gemini CLI. For a file elsewhere: stdioscope hosts --config FILE`;

const remark = (indent: string, mark: keyof typeof MARKS, ...lines: string[]): string =>
  hanging(`${indent}${MARKS[mark]} `, lines.map((line) => prose(line)).join('\n'), pageWidth());

function remarks(indent: string, { problem, warnings }: ConfigListing | ServerListing): string[] {
  return [
    ...(problem === undefined ? [] : [remark(indent, 'error', problem)]),
    ...warnings.map((warning) => remark(indent, 'warning', warning)),
  ];
}

function checkLines(indent: string, check: ServerCheck): string[] {
  if (check.state !== 'done') return [remark(indent, check.state === 'failed' ? 'error' : 'info', check.reason)];
  const { verdict, capture } = check;
  if (!verdict) return [remark(indent, 'ok', 'It connects.')];
  return [
    remark(indent, verdict.severity, `${verdict.rule}: ${verdict.message}`, `Fix: ${verdict.fix}`),
    colors.dim(`${indent}  ${visible(joinCommand(['stdioscope', 'open', capture]))}`),
  ];
}

function serverLines(server: ServerListing, check: ServerCheck | undefined): string[] {
  const { name, scope, tap, isDisabled, commandLine } = server;
  const states = [scope === 'local' && 'local', tap && (tap === 'plain' ? 'tapped' : tap), isDisabled && 'disabled'];
  const title = [
    colors.bold(colors.cyan(visible(name))),
    ...states.flatMap((state) => (state ? colors.dim(`[${state}]`) : [])),
    visible(joinCommand(commandLine)),
  ];
  return [`  ${title.join('  ').trimEnd()}`, ...remarks('    ', server), ...(check ? checkLines('    ', check) : [])];
}

function configLines(config: ConfigListing, checks: Checks | undefined): string[] {
  return [
    `${colors.bold(config.host.name)}  ${colors.dim(visible(config.file))}`,
    ...remarks('  ', config),
    ...config.servers.flatMap((server) => serverLines(server, checks?.get(server))),
  ];
}

function summary(checks: Checks): string {
  const done = [...checks.values()].filter((check) => check.state === 'done');
  const failing = done.filter(({ verdict }) => verdict?.severity === 'error');
  const count = `${done.length} checked, ${failing.length} with an error.`;
  if (!failing.some(({ verdict }) => pointsToHost(verdict))) return count;
  return `${count} To learn whether one needs something from your shell: stdioscope check --server NAME --as-host`;
}

export function formatListing(configs: ConfigListing[], checks: Checks | undefined, named: string | undefined): string {
  if (configs.length === 0) return named === undefined ? NO_SERVERS : `There is no stdio server in ${visible(named)}.`;
  const blocks = configs.map((config) => configLines(config, checks).join('\n'));
  const last = checks ? summary(checks) : 'Nothing was started. To check them all, add --check.';
  return [...blocks, hanging('', last, pageWidth())].join('\n\n');
}

export function formatOutcome({ message, file, backup, notes }: WrapOutcome): string {
  const files = backup === undefined ? [] : [`  Changed  ${file}`, `  Backup   ${backup}`];
  return [...[message, ...files].map(visible), ...notes.map((note) => remark('', 'warning', note))].join('\n');
}
