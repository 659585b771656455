import { useLoaded } from '../api/use-resource.ts';
import type { CodeViewProps } from './code-editor.tsx';

/** Setting the editor up would delay the first rows, so it waits for them, but not for the first click. */
const SET_UP_AFTER_MS = 500;

const loadEditor = () => import('./code-editor.tsx');
setTimeout(() => void loadEditor(), SET_UP_AFTER_MS);

export function CodeView(props: CodeViewProps) {
  // Not `lazy`, because Suspense holds its fallback for 300 ms.
  const CodeEditor = useLoaded('editor', loadEditor).value?.CodeEditor;
  return CodeEditor && <CodeEditor {...props} />;
}
