import type { ValidServer } from './config.ts';
import type { Entry } from './entry.ts';
import { type Field, findReferences, type Reference } from './expansion.ts';

/** Each text of an entry that a host may expand. */
export function textsOf({ command, args, env, cwd, envFile }: Entry): { field: Field; text: string }[] {
  const fields: [Field, unknown[]][] = [
    ['command', [command]],
    ['args', args],
    ['env', Object.values(env)],
    ['cwd', [cwd, envFile]],
  ];
  return fields.flatMap(([field, texts]) => texts.flatMap((text) => (typeof text === 'string' ? { field, text } : [])));
}

/** The placeholders in an entry that its host fills in. */
export function referencesIn({ entry, config }: ValidServer): (Reference & { field: Field })[] {
  return textsOf(entry).flatMap(({ field, text }) =>
    findReferences(text, config.host.placeholders).map((reference) => ({ ...reference, field })),
  );
}
