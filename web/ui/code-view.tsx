import { lazy, Suspense } from 'react';
import type { CodeViewProps } from './code-editor.tsx';

const CodeEditor = lazy(async () => ({ default: (await import('./code-editor.tsx')).CodeEditor }));

/** The editor, set up only when it is first needed, so that it does not delay the first rows. */
export function CodeView(props: CodeViewProps) {
  return (
    <Suspense>
      <CodeEditor {...props} />
    </Suspense>
  );
}
