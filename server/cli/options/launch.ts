import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_TIMEOUT_MS, type Handshake, HANDSHAKES } from '../../core/capture/format.ts';
import { isObject, parseJson } from '../../core/text/json.ts';
import { UserError } from '../../core/user-error.ts';
import { LOG_LEVELS } from '../../core/wire/overview.ts';
import type { Plan } from '../../probe/conversation.ts';
import type { ToolCall } from '../../probe/talk/call-tools.ts';
import { type LaunchSpec, shellLaunch } from '../../process/launch-spec.ts';

const MAX_TIMEOUT_MS = 86_400_000;

export interface LaunchOptions {
  env: Record<string, string>;
  input: Record<string, string>;
  cwd?: string;
  config?: string;
  server?: string;
  asHost?: boolean;
  out?: string;
  timeout?: number;
  call: ToolCall[];
  handshake?: Handshake;
  logLevel?: string;
}

function splitAtEquals(text: string): [string, string | undefined] {
  const at = text.indexOf('=');
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)];
}

export function addPair(text: string, pairs: Record<string, string>): Record<string, string> {
  const [name, value] = splitAtEquals(text);
  if (name === '' || value === undefined) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return { ...pairs, [name]: value };
}

function addCall(text: string, calls: ToolCall[]): ToolCall[] {
  const [name, json = '{}'] = splitAtEquals(text);
  if (name === '' || !isObject(parseJson(json))) {
    throw new InvalidArgumentError(`Give a tool's name, and any arguments as a JSON object: 'echo={"text":"hi"}'.`);
  }
  return [...calls, { name, argumentsJson: json }];
}

export function parseTimeout(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_TIMEOUT_MS) return Number(text);
  throw new InvalidArgumentError(`It takes a whole number of milliseconds, from 1 to ${MAX_TIMEOUT_MS}.`);
}

/** The flags of every command that starts a server. */
export function addLaunchOptions(command: Command): Command {
  const options = [
    new Option('--env <NAME=VALUE>', 'set a variable for the server; repeatable')
      .argParser(addPair)
      .default({}, 'none'),
    new Option('--cwd <folder>', 'start the server in this folder'),
    new Option('--server <name>', "start a server from a host's config"),
    new Option('--config <file>', "the config that has it (default: look in every host's)"),
    new Option('--input <ID=VALUE>', "answer a config's ${input:ID}; repeatable")
      .argParser(addPair)
      .default({}, 'none'),
    new Option('--as-host', "start it with a desktop host's bare environment and folder"),
    new Option('--out <file>', 'record the capture here (default: in the data folder)'),
    new Option('--timeout <ms>', `wait this long for each reply (default: ${DEFAULT_TIMEOUT_MS})`).argParser(
      parseTimeout,
    ),
    new Option('--call <NAME[=JSON]>', 'call a tool after the lists; repeatable')
      .argParser(addCall)
      .default([], 'none'),
    new Option('--handshake <way>', 'how to open the session; auto by default').choices(HANDSHAKES),
    new Option('--log-level <level>', 'ask for log notifications').choices(LOG_LEVELS),
  ];
  for (const option of options) command.addOption(option.helpGroup('Starting the server:'));
  return command;
}

/** A typed `--cwd` wins over the folder that a host would choose. */
export async function applyLaunchOptions(spec: LaunchSpec, { asHost, cwd }: LaunchOptions): Promise<LaunchSpec> {
  const hosted = asHost ? (await import('../../hosts/launch.ts')).asHost(spec) : spec;
  return cwd === undefined ? hosted : { ...hosted, cwd: resolve(cwd) };
}

/** Undefined when neither a command nor a configured server is named. */
export async function launchSpecOf(commandLine: string[], options: LaunchOptions): Promise<LaunchSpec | undefined> {
  const { env, input: inputs, config, server } = options;
  if (config === undefined && server === undefined) {
    if (commandLine[0] === '') throw new UserError('The command is empty.');
    return commandLine.length > 0 ? applyLaunchOptions(shellLaunch(commandLine, { env }), options) : undefined;
  }
  if (commandLine.length > 0) throw new UserError('Give either a command, or --server and --config, but not both.');
  const { launchFromConfig } = await import('../../hosts/launch.ts');
  return applyLaunchOptions(launchFromConfig({ config, server, env, inputs }), options);
}

export function planOf({ out, timeout, call, handshake, logLevel }: LaunchOptions): Plan {
  if (handshake === 'none' && call.length > 0)
    throw new UserError('--call needs a session, which --handshake none does not open.');
  return { file: out, timeoutMs: timeout, calls: call, handshake, logLevel };
}
