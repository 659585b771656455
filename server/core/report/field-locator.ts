import { findNodeAtLocation, type JSONPath, parseTree } from 'jsonc-parser';
import type { Frame } from '../framing/frame.ts';
import type { Span } from '../framing/line.ts';

const BUDGET_CHARACTERS = 2e6;

function spanOfField(frame: Frame, path: JSONPath): Span {
  const root = parseTree(frame.text);
  const value = root && findNodeAtLocation(root, path);
  if (!value) return frame;
  const { offset, length } = value.parent?.type === 'property' ? value.parent : value;
  return { line: frame.line, start: frame.start + offset, end: frame.start + offset + length };
}

/**
 * Makes a function that finds a field's bytes within its message. That takes a slow parse, so after the first
 * megabytes, and for a field that is absent, it gives the whole message.
 */
export function fieldLocator(): (frame: Frame, path: JSONPath) => Span {
  let budget = BUDGET_CHARACTERS;
  return (frame, path) => {
    const isAsWritten = frame.isExact && frame.end - frame.start === frame.text.length;
    if (!isAsWritten || frame.text.length > budget) return frame;
    budget -= frame.text.length;
    try {
      return spanOfField(frame, path);
    } catch {
      // The parser is recursive, and the message is nested too deeply for it.
      return frame;
    }
  };
}
