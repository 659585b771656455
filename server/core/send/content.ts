import { asArray, asObject, asString, type JsonObject } from '../text/json.ts';

/** One piece of a result, ready to draw. `label` says whose it is or where it is from. */
export type Piece = { label: string | undefined } & (
  | { kind: 'text'; text: string }
  | { kind: 'image' | 'audio' | 'file'; mimeType: string; base64: string }
  | { kind: 'link'; uri: string; text: string | undefined }
  | { kind: 'json'; value: unknown }
);

const MEDIA_TYPE = /^(image|audio)\/[\w.+-]+(?=$|;)/;

function binary(base64: string, declaredType: unknown, label: string | undefined): Piece {
  const [mimeType, kind] = MEDIA_TYPE.exec(asString(declaredType) ?? '') ?? [];
  if (mimeType && (kind === 'image' || kind === 'audio')) return { kind, label, mimeType, base64 };
  return { kind: 'file', label, mimeType: asString(declaredType) ?? 'no type', base64 };
}

/** A content block, or the contents of a resource. */
function pieceOf(value: unknown, role?: string): Piece {
  const block = asObject(value) ?? {};
  const { type, text, data, blob, uri, mimeType, description } = asObject(block['resource']) ?? block;
  if (type === 'resource_link' && typeof uri === 'string') {
    return { kind: 'link', label: role, uri, text: asString(description) };
  }
  const label = [role, asString(uri)].filter(Boolean).join(' · ') || undefined;
  if (typeof text === 'string') return { kind: 'text', label, text };
  const base64 = asString(data ?? blob);
  return base64 === undefined ? { kind: 'json', label, value } : binary(base64, mimeType, label);
}

/** Of a prompt, or of a request for sampling. */
export function messagePieces(messages: unknown): Piece[] {
  return asArray(messages).flatMap((message) => {
    const { role, content } = asObject(message) ?? {};
    return [content].flat().map((block) => pieceOf(block, asString(role)));
  });
}

/** What a tool, a resource or a prompt returned. Empty for any other result. */
export function resultPieces({ content, contents, messages, structuredContent }: JsonObject): Piece[] {
  const structured: Piece[] =
    structuredContent === undefined ? [] : [{ kind: 'json', label: 'structuredContent', value: structuredContent }];
  return [...asArray(content ?? contents).map((block) => pieceOf(block)), ...messagePieces(messages), ...structured];
}
