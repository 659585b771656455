import { Moon, Sun, SunMoon } from 'lucide-react';
import { useLayoutEffect } from 'react';
import { IconButton } from '../ui/button.tsx';
import { useStored } from '../ui/use-stored.ts';

const THEMES = {
  system: { icon: SunMoon, next: 'light' },
  light: { icon: Sun, next: 'dark' },
  dark: { icon: Moon, next: 'system' },
} as const;

export function ThemeButton() {
  const [theme, setTheme] = useStored<keyof typeof THEMES>('theme', 'system');
  useLayoutEffect(() => document.documentElement.setAttribute('data-theme', theme), [theme]);
  const { icon, next } = THEMES[theme];
  return <IconButton label={`Theme: ${theme}`} icon={icon} onClick={() => setTheme(next)} />;
}
