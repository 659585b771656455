import { readFileSync } from 'node:fs';
import { basename, sep } from 'node:path';
import { messageOf, UserError } from '../core/user-error.ts';
import { type Machine, variableOf } from './machine.ts';

export type Field = 'command' | 'args' | 'env' | 'cwd';

export interface Scope {
  machine: Machine;
  /** The folder that the host has open. */
  project: string;
  field: Field;
  inputs: Record<string, string>;
}

type Groups = Partial<Record<'name' | 'fallback', string>>;

/** One kind of placeholder that a host fills in. */
export interface Placeholder {
  pattern: RegExp;
  /** Any value but a path may be a secret, which must not be recorded. */
  kind: 'path' | 'variable' | 'input' | 'file';
  /** `undefined` leaves the text as it was written. */
  fill(groups: Groups, scope: Scope): string | undefined;
}

export interface Expansion {
  value: string;
  /** With only the paths filled in. */
  shown: string;
  privateValues: string[];
}

const NAME = '(?<name>[A-Za-z_]\\w*)';

function variable(source: string, whenUnset: (scope: Scope) => string | undefined): Placeholder {
  return {
    pattern: new RegExp(source, 'g'),
    kind: 'variable',
    fill: ({ name = '', fallback }, scope) => variableOf(scope.machine, name) ?? fallback ?? whenUnset(scope),
  };
}

const BRACED = String.raw`\$\{${NAME}(?::-(?<fallback>[^}]*))?\}`;
const emptyInEnv = ({ field }: Scope) => (field === 'env' ? '' : undefined);
const percentVariable = variable(`%${NAME}%`, emptyInEnv);

/** `${NAME}` and `${NAME:-fallback}`. */
export const bracedVariable = variable(BRACED, () => undefined);

/** `${env:NAME}`. */
export const editorVariable = variable(String.raw`\$\{env:(?<name>[^}]+)\}`, () => '');

/** `$NAME` and the braced forms, and `%NAME%` in `env` on Windows. */
export const geminiVariables: Placeholder[] = [
  variable(BRACED, emptyInEnv),
  variable(String.raw`\$${NAME}`, emptyInEnv),
  {
    ...percentVariable,
    fill: (groups, scope) =>
      scope.machine.platform === 'win32' && scope.field === 'env' ? percentVariable.fill(groups, scope) : undefined,
  },
];

export const editorPaths: Placeholder[] = [
  { pattern: /\$\{userHome\}/g, kind: 'path', fill: (_, { machine }) => machine.home },
  { pattern: /\$\{workspace(?:Folder|Root)\}/g, kind: 'path', fill: (_, { project }) => project },
  { pattern: /\$\{workspaceFolderBasename\}/g, kind: 'path', fill: (_, { project }) => basename(project) },
  { pattern: /\$\{(?:pathSeparator|\/)\}/g, kind: 'path', fill: () => sep },
];

export const leadingTilde: Placeholder = {
  pattern: /^~(?=$|[\\/])/g,
  kind: 'path',
  fill: (_, { machine, field }) => (field === 'env' ? undefined : machine.home),
};

export const promptedInput: Placeholder = {
  pattern: /\$\{input:(?<name>[^}]+)\}/g,
  kind: 'input',
  fill({ name = '' }, { inputs }) {
    if (Object.hasOwn(inputs, name)) return inputs[name];
    throw new UserError(
      `VS Code asks you for \${input:${name}} and keeps the answer. Give it with --input ${name}=VALUE.`,
    );
  },
};

export const fileContents: Placeholder = {
  pattern: /\$\{file:(?<name>[^}]+)\}/g,
  kind: 'file',
  fill({ name = '' }, { machine }) {
    try {
      return readFileSync(name.replace(/^~/, machine.home), 'utf8').trim();
    } catch (error) {
      throw new UserError(`\${file:${name}} cannot be read: ${messageOf(error)}`);
    }
  },
};

export interface Reference {
  placeholder: Placeholder;
  groups: Groups;
  text: string;
  start: number;
}

/** The placeholders in a text, in order. One inside another does not count. */
export function findReferences(text: string, placeholders: readonly Placeholder[]): Reference[] {
  const found = placeholders.flatMap((placeholder) =>
    Array.from(text.matchAll(placeholder.pattern), ({ 0: match, groups = {}, index }) => ({
      placeholder,
      groups,
      text: match,
      start: index,
    })),
  );
  let end = 0;
  return found
    .toSorted((a, b) => a.start - b.start)
    .filter((reference) => {
      if (reference.start < end) return false;
      end = reference.start + reference.text.length;
      return true;
    });
}

/** Fills in one pass, so a value that looks like a placeholder stays as it is. */
export function expand(text: string, placeholders: readonly Placeholder[], scope: Scope): Expansion {
  const expansion: Expansion = { value: '', shown: '', privateValues: [] };
  let end = 0;
  for (const { placeholder, groups, text: written, start } of findReferences(text, placeholders)) {
    const value = placeholder.fill(groups, scope);
    if (value === undefined) continue;
    const isPrivate = placeholder.kind !== 'path';
    expansion.value += text.slice(end, start) + value;
    expansion.shown += text.slice(end, start) + (isPrivate ? written : value);
    if (isPrivate) expansion.privateValues.push(value);
    end = start + written.length;
  }
  return { ...expansion, value: expansion.value + text.slice(end), shown: expansion.shown + text.slice(end) };
}
