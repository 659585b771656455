import type { ValidServer } from './config.ts';
import { commaLike, type Property, type Span } from './documents/document.ts';
import type { Tap } from './entry.ts';

/*
 * The two edits are exact inverses, and neither needs a memory of the other: the server's command moves, as it was
 * typed, from `command` into `args` and back. A JSON string is also a TOML string, so both serve both formats.
 */

type Splice = Span & { text: string };

function apply(text: string, splices: Splice[]): string {
  return splices
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, splice) => result.slice(0, splice.start) + splice.text + result.slice(splice.end), text);
}

const insert = (at: number, text: string): Splice => ({ start: at, end: at, text });
const remove = (start: number, end: number): Splice => ({ start, end, text: '' });

function locate({ config: { document }, path, commandKey }: ValidServer): { command: Property; args?: Property } {
  const command = document.property([...path, commandKey]);
  if (!command) throw new Error(`${path.join('.')} was parsed but has no place in its file`);
  return { command, args: document.property([...path, 'args']) };
}

/** The config's text with an entry routed through `program`, which is given `tapArgs` and then the entry's command. */
export function addTap(server: ValidServer, program: string, tapArgs: string[]): string {
  const { text } = server.config.document;
  const { command, args } = locate(server);
  const words = [...tapArgs, ...(args ? [] : ['--added-args']), '--'].map((word) => JSON.stringify(word));
  words.push(text.slice(command.value.start, command.value.end));
  const newCommand = { ...command.value, text: JSON.stringify(program) };

  if (!args) {
    const key = text.slice(command.key.start, command.key.end).replace(/\w+(?=["']?$)/, 'args');
    const assignment = text.slice(command.key.end, command.value.start);
    const property = `${command.separator}${key}${assignment}[${words.join(', ')}]`;
    return apply(text, [{ ...newCommand, text: newCommand.text + property }]);
  }
  const [first] = args.items;
  if (first) {
    const comma = commaLike(text, first.start);
    return apply(text, [newCommand, insert(first.start, words.join(comma) + comma)]);
  }
  const isList = text[args.value.start] === '[';
  const list = words.join(', ');
  return apply(text, [newCommand, isList ? insert(args.value.start + 1, list) : { ...args.value, text: `[${list}]` }]);
}

/** The config's text with an entry's tap taken out. */
export function removeTap(server: ValidServer, { commandIndex, options }: Tap): string {
  const { text } = server.config.document;
  const { command, args } = locate(server);
  const [first, own, next] = [0, commandIndex, commandIndex + 1].map((index) => args?.items[index]);
  if (!args || !first || !own) throw new Error(`${server.name} has a tap but no arguments`);
  const oldCommand = { ...command.value, text: text.slice(own.start, own.end) };

  if (next) return apply(text, [oldCommand, remove(first.start, next.start)]);
  const followsCommand = /^[\s,]+$/.test(text.slice(command.value.end, args.key.start));
  if (options['added-args'] && followsCommand) {
    return apply(text, [oldCommand, remove(command.value.end, args.value.end)]);
  }
  const trailingComma = /^\s*,/.exec(text.slice(own.end, args.value.end))?.[0] ?? '';
  return apply(text, [oldCommand, remove(first.start, own.end + trailingComma.length)]);
}
