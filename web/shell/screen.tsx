import type { ReactNode } from 'react';
import { isServed } from './origin.ts';
import { ShortcutsButton } from './shortcuts-button.tsx';
import { ThemeButton } from './theme-button.tsx';
import './screen.css';

interface ScreenProps {
  /** Names the browser's tab, and the page for a screen reader. */
  title?: string;
  /** What stands in the top bar in place of the product's name. */
  bar?: ReactNode;
  children: ReactNode;
}

export function Screen({ title, bar, children }: ScreenProps) {
  const logo = (
    <>
      <svg viewBox="0 0 20 20" aria-hidden>
        <rect width="20" height="20" rx="5" />
        <path d="M4.5 6h5M7.5 10h8M11.5 14h4" />
      </svg>
      <span className={bar ? 'visually-hidden' : undefined}>stdioscope</span>
    </>
  );
  return (
    <div className="screen">
      <title>{title ? `${title} · stdioscope` : 'stdioscope'}</title>
      <header className="top-bar">
        <h1 className="visually-hidden">{title ?? 'Launcher'}</h1>
        {isServed ? (
          <a className="logo" href="#/" title="Launcher">
            {logo}
          </a>
        ) : (
          <span className="logo">{logo}</span>
        )}
        <div className="top-bar-content">{bar}</div>
        <ThemeButton />
        <ShortcutsButton />
      </header>
      <main>{children}</main>
    </div>
  );
}
