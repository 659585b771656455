import { SPEC } from '../advice/spec.ts';
import { resultOf } from '../protocol/message.ts';
import type { Era } from '../protocol/methods.ts';
import { contrast, type FieldPath, fixForSlip, pathText, valueAt, type Violation } from '../protocol/violation.ts';
import { fieldLocator } from '../report/field-locator.ts';
import type { Rule } from '../report/rule.ts';
import { quote } from '../report/wording.ts';
import { asArray, asObject, asString, isObject, type JsonObject } from '../text/json.ts';

const TYPES = new Set<unknown>(['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']);
const MAX_DEPTH = 50;
const ZOD_KEYS = ['_def', '~standard'];
const SUBSCHEMA_KEYS = ['properties', '$defs', 'definitions', 'anyOf', 'oneOf', 'allOf'];
const LOCAL_DEFINITION = /^#\/(\$defs|definitions)\/(\w+)$/;

function keywordViolation(schema: unknown, path: FieldPath, outerRoot?: JsonObject): Violation | undefined {
  if (typeof schema === 'boolean' || path.length > MAX_DEPTH) return undefined;
  if (!isObject(schema)) return { path, expected: 'a schema, such as `{"type":"string"}`' };
  const { type, properties, required, items } = schema;
  if (type !== undefined && ![type].flat().every((name) => TYPES.has(name))) {
    return {
      path: [...path, 'type'],
      expected: '`"string"`, `"number"`, `"integer"`, `"boolean"`, `"array"`, `"object"` or `"null"`',
    };
  }
  if (properties !== undefined && !isObject(properties))
    return { path: [...path, 'properties'], expected: 'an object' };
  if (required !== undefined && !(Array.isArray(required) && required.every((name) => typeof name === 'string'))) {
    return { path: [...path, 'required'], expected: 'an array of property names' };
  }
  const root = '$id' in schema ? schema : (outerRoot ?? schema);
  const definition = LOCAL_DEFINITION.exec(asString(schema['$ref']) ?? '')?.slice(1);
  if (definition && valueAt(root, definition) === undefined)
    return { path: [...path, '$ref'], expected: 'the path of a definition that the schema holds' };
  for (const key of SUBSCHEMA_KEYS) {
    const parts = schema[key];
    for (const [name, part] of Array.isArray(parts) ? parts.entries() : Object.entries(asObject(parts) ?? {})) {
      const violation = keywordViolation(part, [...path, key, name], root);
      if (violation) return violation;
    }
  }
  return isObject(items) ? keywordViolation(items, [...path, 'items'], root) : undefined;
}

function rootViolation(
  tool: JsonObject,
  key: 'inputSchema' | 'outputSchema',
  era: Era | undefined,
): Violation | undefined {
  const schema = tool[key];
  if (key === 'outputSchema' && schema === undefined) return undefined;
  if (!isObject(schema)) return { path: [key], expected: 'a JSON Schema object, at least `{"type":"object"}`' };
  if (schema['type'] !== 'object' && (key === 'inputSchema' || era === 'legacy'))
    return { path: [key, 'type'], expected: '`"object"`' };
  // The legacy schema, and the clients built on it, take only objects as the top level's properties.
  const [flag] =
    Object.entries(asObject(schema['properties']) ?? {}).find(([, value]) => typeof value === 'boolean') ?? [];
  if (flag !== undefined && era === 'legacy')
    return { path: [key, 'properties', flag], expected: 'an object, such as `{}`' };
  return keywordViolation(schema, [key]);
}

function fixFor(tool: JsonObject, { path, expected }: Violation): string {
  const holder = asObject(valueAt(tool, path.slice(0, -1))) ?? {};
  if (ZOD_KEYS.some((key) => key in holder))
    return 'That is a Zod object, not JSON Schema. Convert it with `z.toJSONSchema`, or use the Zod version that the SDK expects.';
  return fixForSlip(tool, { path, expected }) ?? `Make ${quote(pathText(path))} ${expected}.`;
}

export const invalidToolSchema: Rule = {
  id: 'invalid-tool-schema',
  severity: 'error',
  stage: 'Lists',
  explanation: {
    symptom: 'The server connects, but shows no tools, or the model’s provider refuses every request.',
    cause:
      'A tool’s `inputSchema` or `outputSchema` is not a JSON Schema of an object. One bad tool can cost the whole list.',
    fix: 'Give each tool `{"type":"object","properties":{…}}`, with `required` as an array of names.',
    spec: SPEC.tools,
  },
  create({ session, report }) {
    const locate = fieldLocator();
    return {
      message(message) {
        const { exchange, frame } = message;
        if (exchange?.method !== 'tools/list' || session.revision === undefined || !frame.isExact) return;
        for (const [index, tool] of asArray(resultOf(message)?.['tools']).entries()) {
          if (!isObject(tool)) continue;
          const violation =
            rootViolation(tool, 'inputSchema', session.era) ?? rootViolation(tool, 'outputSchema', session.era);
          if (!violation) continue;
          report(locate(frame, ['result', 'tools', index, ...violation.path]), () => {
            const field = quote(pathText(violation.path));
            return {
              exchange,
              message: `In the tool ${quote(asString(tool['name']) ?? `#${index + 1}`)}, ${field} ${contrast(tool, violation)}. Hosts drop the tool, or the whole list.`,
              fix: fixFor(tool, violation),
            };
          });
        }
      },
    };
  },
};
