export const HOST_NAMES = {
  'claude-desktop': 'Claude Desktop',
  'claude-code': 'Claude Code',
  cursor: 'Cursor',
  vscode: 'VS Code',
  windsurf: 'Windsurf',
  zed: 'Zed',
  codex: 'Codex',
  gemini: 'Gemini CLI',
  /** Stands in when the host is not known. */
  desktop: 'A desktop host',
} as const;

export type HostId = keyof typeof HOST_NAMES;

export function isHostId(id: string): id is HostId {
  return Object.hasOwn(HOST_NAMES, id);
}

export function hostIdOf(id: string | undefined): HostId {
  return id !== undefined && isHostId(id) ? id : 'desktop';
}

/** Whether an entry can say where its server starts. */
export function readsCwd(id: HostId): boolean {
  return !['claude-desktop', 'claude-code', 'windsurf', 'zed'].includes(id);
}

/** For the middle of a sentence. */
export function hostInWords(id: HostId): string {
  return id === 'desktop' ? 'the host' : HOST_NAMES[id];
}
