/**
 * JSON that is edited as text, a member at a time. Parsing it would round large integers and respell `1.0`, and what
 * the user typed is what the server must get.
 */
import { createScanner, type Node, parseTree } from 'jsonc-parser';

const textOf = (json: string, { offset, length }: Node): string => json.slice(offset, offset + length);

function childrenOf(json: string, type: Node['type']): Node[] {
  const root = parseTree(json);
  return root?.type === type ? (root.children ?? []) : [];
}

/** Empty for anything but an object. */
export function membersOf(json = ''): Map<string, string> {
  const members = childrenOf(json, 'object').flatMap(({ children: [key, value] = [] }) =>
    key && value ? [[String(key.value), textOf(json, value)] as const] : [],
  );
  return new Map(members);
}

/** Empty for anything but an array. */
export function itemsOf(json = ''): string[] {
  return childrenOf(json, 'array').map((item) => textOf(json, item));
}

export const arrayText = (items: readonly string[]): string => `[${items.join(',')}]`;

/** The object with some members set, or removed where the change is undefined. The others keep their place. */
export function withMembers(json: string | undefined, changes: Record<string, string | undefined>): string {
  const members = [...new Map([...membersOf(json), ...Object.entries(changes)])];
  const written = members.flatMap(([name, value]) => (value === undefined ? [] : `${JSON.stringify(name)}:${value}`));
  return `{${written.join(',')}}`;
}

/** Valid JSON on one line. */
export function compact(json: string): string {
  const scanner = createScanner(json, true);
  const tokens: string[] = [];
  while (scanner.getPosition() < json.length) {
    scanner.scan();
    tokens.push(json.slice(scanner.getTokenOffset(), scanner.getPosition()));
  }
  return tokens.join('');
}
