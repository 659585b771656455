import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { parseJson } from '../../core/text/json.ts';
import { UserError } from '../../core/user-error.ts';
import {
  BYTE_ORDER_MARK,
  commaLike,
  type ConfigDocument,
  type Liberty,
  placeOf,
  type Property,
  type Span,
  withoutMark,
} from './document.ts';

const PROBLEMS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is not JSON. Names and text need straight double quotes (")',
  InvalidEscapeCharacter: 'this text has a lone backslash. Write \\\\ or / in a Windows path',
  InvalidUnicode: 'this text has a lone backslash before "u". Write \\\\ or / in a Windows path',
  InvalidCharacter: 'this text has a tab or another control character in it',
  UnexpectedEndOfString: 'this text has no closing quote',
  UnexpectedEndOfComment: 'this comment is never closed',
  PropertyNameExpected: 'a name in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the last }',
};

const spanOf = ({ offset, length }: Node): Span => ({ start: offset, end: offset + length });

function findLiberties(text: string): Map<Liberty, number> {
  const liberties = new Map<Liberty, number>();
  const note = (liberty: Liberty, offset: number) => liberties.set(liberty, liberties.get(liberty) ?? offset);
  if (text.startsWith(BYTE_ORDER_MARK)) note('byte-order-mark', 0);
  let lastSeparator = 0;
  visit(withoutMark(text), {
    onComment: (offset) => note('comment', offset),
    onSeparator: (_, offset) => (lastSeparator = offset),
    // The text has parsed with trailing commas allowed, so they are the only error left.
    onError: () => note('trailing-comma', lastSeparator),
  });
  return liberties;
}

function findProperty(text: string, root: Node | undefined, path: readonly string[]): Property | undefined {
  let key: Node | undefined;
  let value = root;
  for (const name of path) {
    // Of two properties with one name, hosts use the last.
    [key, value] = value?.children?.findLast(({ children }) => children?.[0]?.value === name)?.children ?? [];
  }
  if (!key || !value) return undefined;
  const items = value.type === 'array' ? (value.children ?? []).map(spanOf) : [];
  return { key: spanOf(key), value: spanOf(value), items, separator: commaLike(text, key.offset) };
}

export function parseJsonDocument(text: string): ConfigDocument {
  // Claude Code keeps megabytes of history beside its servers, and a tree of all that is needed only for an edit.
  const strict = parseJson(text);
  if (strict !== undefined) {
    let tree: Node | undefined;
    const property = (path: readonly string[]) => findProperty(text, (tree ??= parseTree(text)), path);
    return { text, value: strict, liberties: new Map(), property };
  }
  const errors: ParseError[] = [];
  const root = parseTree(withoutMark(text), errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const problem = PROBLEMS[printParseErrorCode(errors[0].error)] ?? 'this is not valid JSON';
    throw new UserError(`${placeOf(text, errors[0].offset)}: ${problem}.`);
  }
  return {
    text,
    value: root ? getNodeValue(root) : {},
    liberties: root ? findLiberties(text) : new Map<Liberty, number>(),
    property: (path) => findProperty(text, root, path),
  };
}
