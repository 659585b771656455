import { isDeepStrictEqual } from 'node:util';
import { type AST, getStaticTOMLValue, ParseError, parseTOML, traverseNodes } from 'toml-eslint-parser';
import { UserError } from '../../core/user-error.ts';
import { type ConfigDocument, lineLeadAt, placeOf, type Property, type Span, withoutMark } from './document.ts';

const spanOf = ({ range: [start, end] }: AST.TOMLNode): Span => ({ start, end });

/** The full key of a node, through its table's header, inline tables and dotted keys. */
function pathOf(node: AST.TOMLNode | null): (string | number)[] {
  if (node === null) return [];
  if (node.type === 'TOMLTable') return node.resolvedKey;
  return [...pathOf(node.parent), ...(node.type === 'TOMLKeyValue' ? getStaticTOMLValue(node.key) : [])];
}

function toProperty(text: string, { key, value, parent }: AST.TOMLKeyValue): Property {
  return {
    key: spanOf(key),
    value: spanOf(value),
    items: value.type === 'TOMLArray' ? value.elements.map(spanOf) : [],
    separator: parent.type === 'TOMLInlineTable' ? ', ' : (lineLeadAt(text, key.range[0]) ?? '\n'),
  };
}

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(withoutMark(text));
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new UserError(`${placeOf(text, error.index)}: this is not valid TOML. ${error.message}.`);
  }
}

export function parseTomlDocument(text: string): ConfigDocument {
  const program = parse(text);
  const pairs: AST.TOMLKeyValue[] = [];
  traverseNodes(program, {
    enterNode(node) {
      if (node.type === 'TOMLKeyValue') pairs.push(node);
    },
    leaveNode() {},
  });
  return {
    text,
    value: getStaticTOMLValue(program),
    liberties: new Map(),
    property(path) {
      const pair = pairs.find((candidate) => isDeepStrictEqual(pathOf(candidate), path));
      return pair && toProperty(text, pair);
    },
  };
}
