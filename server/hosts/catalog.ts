import { join } from 'node:path';
import type { HostId } from '../core/capture/host-names.ts';
import type { Liberty } from './documents/document.ts';
import {
  bracedVariable,
  editorPaths,
  editorVariable,
  fileContents,
  geminiVariables,
  leadingTilde,
  type Placeholder,
  promptedInput,
} from './expansion.ts';
import { allButSecrets, claudeCodeList, codexList, desktopList, everything, type Inheritance } from './inheritance.ts';
import { claudeCodeFiles, claudeDesktopFiles, codexFiles, geminiFiles, vsCodeFiles, zedFiles } from './locations.ts';
import type { Machine } from './machine.ts';

/** Where a host keeps its servers, and how it starts one. */
export interface Host {
  id: HostId;
  /** The property that holds the servers. */
  key: string;
  userFiles(machine: Machine): string[];
  /** Relative to a project. */
  projectFile?: string;
  /** Recognises a copy of one of its files that lies elsewhere. */
  fileName?: RegExp;
  tolerates: Liberty[];
  placeholders: Placeholder[];
  inherit: Inheritance;
  /** Where a server starts when its entry does not say. */
  folder: 'root' | 'home' | 'project';
  /** Where else than from `env` an entry can take variables. */
  reads: ('envFile' | 'env_vars')[];
  /** Whether a `PATH` in `env` is added after the inherited one, rather than replacing it. */
  appendsPath?: true;
}

const JSONC: Liberty[] = ['byte-order-mark', 'comment', 'trailing-comma'];

export const HOSTS: Record<HostId, Host> = {
  'claude-desktop': {
    id: 'claude-desktop',
    key: 'mcpServers',
    userFiles: claudeDesktopFiles,
    fileName: /claude_desktop_config/,
    tolerates: [],
    placeholders: [],
    inherit: desktopList,
    folder: 'root',
    reads: [],
  },
  'claude-code': {
    id: 'claude-code',
    key: 'mcpServers',
    userFiles: claudeCodeFiles,
    projectFile: '.mcp.json',
    fileName: /^\.claude\.json$/,
    tolerates: [],
    placeholders: [bracedVariable],
    inherit: claudeCodeList,
    folder: 'project',
    reads: [],
  },
  cursor: {
    id: 'cursor',
    key: 'mcpServers',
    userFiles: ({ home }) => [join(home, '.cursor', 'mcp.json')],
    projectFile: join('.cursor', 'mcp.json'),
    tolerates: [],
    placeholders: [editorVariable, ...editorPaths],
    inherit: everything,
    folder: 'project',
    reads: ['envFile'],
  },
  vscode: {
    id: 'vscode',
    key: 'servers',
    userFiles: vsCodeFiles,
    projectFile: join('.vscode', 'mcp.json'),
    tolerates: JSONC,
    placeholders: [editorVariable, ...editorPaths, promptedInput, leadingTilde],
    inherit: everything,
    folder: 'project',
    reads: ['envFile'],
    appendsPath: true,
  },
  windsurf: {
    id: 'windsurf',
    key: 'mcpServers',
    userFiles: ({ home }) => [join(home, '.codeium', 'windsurf', 'mcp_config.json')],
    fileName: /^mcp_config\.json$/,
    tolerates: [],
    placeholders: [editorVariable, fileContents],
    inherit: everything,
    folder: 'home',
    reads: [],
  },
  zed: {
    id: 'zed',
    key: 'context_servers',
    userFiles: zedFiles,
    projectFile: join('.zed', 'settings.json'),
    tolerates: ['comment', 'trailing-comma'],
    placeholders: [],
    inherit: everything,
    folder: 'project',
    reads: [],
  },
  codex: {
    id: 'codex',
    key: 'mcp_servers',
    userFiles: codexFiles,
    projectFile: join('.codex', 'config.toml'),
    fileName: /\.toml$/i,
    tolerates: [],
    placeholders: [],
    inherit: codexList,
    folder: 'project',
    reads: ['env_vars'],
  },
  gemini: {
    id: 'gemini',
    key: 'mcpServers',
    userFiles: geminiFiles,
    projectFile: join('.gemini', 'settings.json'),
    tolerates: ['comment'],
    placeholders: geminiVariables,
    inherit: allButSecrets,
    folder: 'project',
    reads: [],
  },
  /** A file that no host claims gets the barest launch, and the benefit of the doubt on how it is written. */
  desktop: {
    id: 'desktop',
    key: 'mcpServers',
    userFiles: () => [],
    tolerates: [],
    placeholders: [...editorPaths, editorVariable, bracedVariable],
    inherit: desktopList,
    folder: 'root',
    reads: ['envFile'],
  },
};
