import type { SourceFrame } from '../capture/source-event.ts';

/** By URL scheme. They all take `SCHEME://file/PATH:LINE:COLUMN`. */
export const EDITORS = { vscode: 'VS Code', cursor: 'Cursor', windsurf: 'Windsurf', zed: 'Zed' } as const;
export type Editor = keyof typeof EDITORS;

const LOCAL_PATH = /^(?:[A-Za-z]:)?\/(?!\/)/;
/** A step out of the path, a character that has no place in one, or a file that an editor would act on. */
const SUSPECT = /\/\.\.?(?:\/|$)|^\/\?|\.code-workspace$|[\p{Cc}\p{Cs}]/iu;

/**
 * A link that opens a frame in an editor. The path may come from someone else's capture, so it gets a link only when it
 * is plainly a local file: opening a network share would hand the reader's Windows credentials to its host.
 */
export function editorLink({ file, line, column = 1 }: SourceFrame, editor: Editor = 'vscode'): string | undefined {
  const path = file.replaceAll('\\', '/');
  if (!LOCAL_PATH.test(path) || SUSPECT.test(path)) return undefined;
  const encoded = path.replace(/^\//, '').split('/').map(encodeURIComponent).join('/');
  return `${editor}://file/${encoded.replace(/^(\w)%3A/, '$1:')}:${line}:${column}`;
}
