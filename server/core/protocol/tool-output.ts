import { Validator } from '@cfworker/json-schema';
import { asObject, type JsonObject } from '../text/json.ts';
import type { Session } from './session.ts';
import type { Violation } from './violation.ts';

const FIRST_REVISION_WITH_OUTPUT_SCHEMAS = '2025-06-18';
const PATH = ['result', 'structuredContent'];

/** Checks a tool's results against the `outputSchema` that it was listed with. */
export class ToolOutputs {
  readonly #session: Session;
  #tools: JsonObject[] | undefined;
  #schemas = new Map<unknown, { schema: JsonObject | undefined; validator?: Validator }>();

  constructor(session: Session) {
    this.#session = session;
  }

  violation(tool: string | undefined, result: JsonObject): Violation | undefined {
    const { lists, revision = '' } = this.#session;
    if (lists.tools !== this.#tools) {
      this.#tools = lists.tools;
      this.#schemas = new Map(lists.tools?.map(({ name, outputSchema }) => [name, { schema: asObject(outputSchema) }]));
    }
    const entry = this.#schemas.get(tool);
    if (!entry?.schema || result['isError'] === true || revision < FIRST_REVISION_WITH_OUTPUT_SCHEMAS) return undefined;
    if (!('structuredContent' in result))
      return { path: PATH, expected: 'present, because the tool has an `outputSchema`' };
    try {
      entry.validator ??= new Validator(entry.schema, '2020-12');
      const error = entry.validator.validate(result['structuredContent']).errors.at(-1);
      if (!error) return undefined;
      const keys = error.instanceLocation
        .split('/')
        .slice(1)
        .map((key) => (/^\d+$/.test(key) ? Number(key) : decodeURI(key)));
      const missing = error.keyword === 'required' ? /"(.*)"/.exec(error.error)?.slice(1) : undefined;
      return {
        path: [...PATH, ...keys, ...(missing ?? [])],
        expected: `as the tool’s \`outputSchema\` says (its \`${error.keyword}\`)`,
      };
    } catch {
      // A schema that cannot be used says nothing about the result.
      return undefined;
    }
  }
}
