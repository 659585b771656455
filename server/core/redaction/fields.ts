import { z } from 'zod';
import { eventSchema } from '../capture/events.ts';
import { headerSchema } from '../capture/header.ts';
import { isObject } from '../text/json.ts';
import { findInArgument } from './arguments.ts';
import { decodingsOf } from './decodings.ts';
import { findUserNames } from './personal-details.ts';
import type { Redactor } from './redactor.ts';
import { cutText, joinPieces, type Piece } from './splices.ts';
import type { Role } from './zones.ts';

/** A string in the header or an event, with the keys that lead to it, such as `source.file`. */
export interface Field {
  path: string;
  pieces: Piece[];
}

/** Codes, versions and references that our own code wrote. */
const ENVELOPE_FIELD =
  /(?:^|\.)(?:startedAt|platform|code|signal|version|finding|id|rule|causedBy|method|requestId)$|^name$/;
/** Prose can quote the traffic. A command or a path only resembles it. */
const PROSE_FIELD = /(?:^|\.)(?:note|sourceNote|message|fix|reason|lines\.\d+)$/;
/** Accounts of containers and build machines, whose names are also common words. */
const COMMON_ACCOUNT =
  /^(?:users?|admin|root|node|deno|python|ubuntu|debian|runner|docker|vscode|server|client|guest|owner|demo|work|home)$/i;

let schemaWords: Set<string> | undefined;

/** Whether a schema names the value, so that a record would not parse without it. */
function isSchemaWord(value: string): boolean {
  if (!schemaWords) {
    const words = (schemaWords = new Set<string>());
    mapStrings(z.toJSONSchema(z.tuple([headerSchema, eventSchema])), '', (word, path) => {
      if (/\.(?:const|enum\.\d+)$/.test(path)) words.add(word);
      return word;
    });
  }
  return schemaWords.has(value);
}

/** `previous` is the string before this one in a list. */
type Visit = (value: string, path: string, previous: unknown) => string;

function mapStrings(value: unknown, path: string, visit: Visit, previous?: unknown): unknown {
  const under = (key: string | number) => (path ? `${path}.${key}` : String(key));
  if (typeof value === 'string') return visit(value, path, previous);
  if (Array.isArray(value)) return value.map((item, index) => mapStrings(item, under(index), visit, value[index - 1]));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, under(key), visit)]));
}

/** Teaches the redactor the secrets in a header or an event, and the name of the user who ran the server. */
export function learnFields(record: object, { detector }: Redactor): void {
  mapStrings(record, '', (value, path, previous) => {
    detector.learnFrom(decodingsOf(value));
    for (const { start, end, kind } of [
      ...findUserNames(value),
      ...(path.startsWith('args.') ? findInArgument(value, previous) : []),
    ]) {
      const found = value.slice(start, end);
      if (kind !== 'user' || !COMMON_ACCOUNT.test(found)) detector.learn(found, kind);
    }
    return value;
  });
}

/** Redacts every string of a header, an event or a finding, so that a field that is added later is safe as it is. */
export function redactFields<Fields extends object>(
  record: Fields,
  redactor: Redactor,
  onField: (field: Field) => void,
): Fields {
  return mapStrings(record, '', (value, path, previous) => {
    const isArgument = path.startsWith('args.');
    const role: Role = ENVELOPE_FIELD.test(path) ? 'envelope' : PROSE_FIELD.test(path) ? 'log' : 'definition';
    const removals =
      isSchemaWord(value) && !isArgument
        ? []
        : redactor.removalsInValue(value, role, isArgument ? findInArgument(value, previous) : []);
    const pieces = cutText(value, removals);
    onField({ path, pieces });
    return joinPieces(pieces);
  }) as Fields;
}
