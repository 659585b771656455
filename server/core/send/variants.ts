import { asObject, parseJson } from '../text/json.ts';
import { membersOf } from './json-text.ts';
import { schemaProblem } from './schema-problem.ts';
import { fieldModel } from './schema-shape.ts';

/** The member whose one possible value tells an object from its alternatives. */
function tagOf(variant: unknown, root: unknown) {
  const { shape } = fieldModel(variant, root);
  for (const { name, schema } of shape.kind === 'group' ? shape.properties : []) {
    const own = fieldModel(schema, root).shape;
    if (own.kind === 'choice' && own.choices.length === 1) return { name, json: own.choices[0]?.json };
  }
  return undefined;
}

/** What one alternative of an `anyOf` is called in a menu. */
export function variantLabel(variant: unknown, root: unknown): string {
  const { shape, title, summary } = fieldModel(variant, root);
  const tag = tagOf(variant, root);
  if (tag) return `${tag.name}: ${tag.json}`;
  const names = shape.kind === 'group' ? `{ ${shape.properties.map(({ name }) => name).join(', ')} }` : undefined;
  return title ?? names ?? (summary || 'any');
}

/** The index of the alternative that a value belongs to, or else 0. */
export function variantFor(variants: unknown[], root: unknown, json = ''): number {
  const { $defs, definitions } = asObject(root) ?? {};
  const index = variants.findIndex((variant) => {
    const tag = tagOf(variant, root);
    if (tag) return membersOf(json).get(tag.name) === tag.json;
    return schemaProblem({ $defs, definitions, allOf: [variant] }, parseJson(json) ?? null) === undefined;
  });
  return Math.max(0, index);
}
