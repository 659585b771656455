import { UriTemplate } from '@modelcontextprotocol/sdk/shared/uriTemplate.js';
import type { ListKey } from '../protocol/methods.ts';
import type { Session } from '../protocol/session.ts';
import { asArray, asObject, asString, isObject, type JsonObject } from '../text/json.ts';
import { withMembers } from './json-text.ts';

/** A tool, prompt, resource or template that a server listed, as something to fill in and send. */
export interface Offer {
  /** Unique, and the same in another run. */
  key: string;
  name: string;
  description: string | undefined;
  /** Of its arguments. */
  schema: unknown;
  /** The server says that it may delete or overwrite. */
  isDestructive?: boolean;
  /** The request for these arguments. Both are JSON text. */
  request: (argumentsJson: string) => string;
}

type Reader = (entry: JsonObject) => Omit<Offer, 'key' | 'description'>;

const requestText = (method: string, params: Record<string, string | undefined>): string =>
  withMembers('{}', { method: JSON.stringify(method), params: withMembers('{}', params) });

const readRequest = (uri: unknown): string => requestText('resources/read', { uri: JSON.stringify(uri) });

/** Prompts and templates take only strings. */
function stringsSchema(parameters: JsonObject[]): JsonObject {
  const properties = parameters.map(({ name, description }) => [name, { type: 'string', description }] as const);
  const required = parameters.filter((parameter) => parameter['required'] === true).map(({ name }) => name);
  return { type: 'object', properties: Object.fromEntries(properties), required };
}

const readTool: Reader = ({ name, inputSchema, annotations }) => ({
  name: asString(name) ?? '',
  schema: inputSchema,
  isDestructive: asObject(annotations)?.['destructiveHint'] === true,
  request: (json) => requestText('tools/call', { name: JSON.stringify(name), arguments: json }),
});

const readPrompt: Reader = ({ name, arguments: parameters }) => ({
  name: asString(name) ?? '',
  schema: stringsSchema(asArray(parameters).filter(isObject)),
  request: (json) => requestText('prompts/get', { name: JSON.stringify(name), arguments: json }),
});

const readResource: Reader = ({ uri }) => ({ name: asString(uri) ?? '', schema: {}, request: () => readRequest(uri) });

const readTemplate: Reader = ({ uriTemplate }) => {
  const name = asString(uriTemplate) ?? '';
  try {
    const template = new UriTemplate(name);
    const isInQuery = (variable: string): boolean =>
      (name.match(/\{[?&][^}]*/g) ?? []).some((query) => query.split(/[?&,*]/).includes(variable));
    const variables = template.variableNames.map((variable) => ({ name: variable, required: !isInQuery(variable) }));
    const request = (json: string): string => readRequest(template.expand(JSON.parse(json) as Record<string, string>));
    return { name, schema: stringsSchema(variables), request };
  } catch {
    // It is no valid template, so the user writes the whole URI.
    const schema = stringsSchema([{ name: 'uri', required: true }]);
    return { name, schema, request: (json) => readRequest(asObject(JSON.parse(json))?.['uri']) };
  }
};

const GROUPS: [ListKey, string, Reader][] = [
  ['tools', 'Tools', readTool],
  ['prompts', 'Prompts', readPrompt],
  ['resources', 'Resources', readResource],
  ['resourceTemplates', 'Resource templates', readTemplate],
];

/** By kind, without the kinds that the server has none of. */
export function offersOf(lists: Session['lists']): { title: string; offers: Offer[] }[] {
  return GROUPS.flatMap(([list, title, read]) => {
    const byKey = new Map<string, Offer>();
    for (const entry of lists[list] ?? []) {
      const offer = read(entry);
      const key = `${list} ${offer.name}`;
      byKey.set(key, { ...offer, key, description: asString(entry['description'] ?? entry['title']) });
    }
    return byKey.size > 0 ? { title, offers: [...byKey.values()] } : [];
  });
}
