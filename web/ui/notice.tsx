import type { ReactNode } from 'react';
import { type Tone, ToneIcon } from './tone-icon.tsx';
import './notice.css';

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }) {
  return (
    <div className="notice" data-tone={tone} role={tone === 'error' ? 'alert' : undefined}>
      <ToneIcon tone={tone} />
      <div>{children}</div>
    </div>
  );
}
