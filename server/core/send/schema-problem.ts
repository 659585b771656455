import { type Schema, Validator } from '@cfworker/json-schema';

/** These only say that something further in is wrong. */
const CONTAINERS = new Set(['properties', 'items', 'prefixItems', '$ref', 'allOf', 'false']);

/** The first way in which a value breaks a schema. A schema that cannot be compiled objects to nothing. */
export function schemaProblem(schema: unknown, value: unknown): string | undefined {
  try {
    // The validator writes on the schema that it is given.
    const { errors } = new Validator(JSON.parse(JSON.stringify(schema)) as Schema, '2020-12').validate(value);
    const error = errors.find(({ keyword }) => !CONTAINERS.has(keyword)) ?? errors[0];
    if (error === undefined) return undefined;
    const path = decodeURIComponent(error.instanceLocation).split('/').slice(1);
    const missing = error.keyword === 'required' ? /"(.*)"/.exec(error.error)?.[1] : undefined;
    if (missing !== undefined) return `\`${[...path, missing].join('.')}\` is required.`;
    const reason = error.error.replace(/^Instance/, 'The value');
    return path.length > 0 ? `\`${path.join('.')}\`: ${reason}` : reason;
  } catch {
    return undefined;
  }
}
