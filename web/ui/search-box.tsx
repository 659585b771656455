import { Search } from 'lucide-react';
import { useRef } from 'react';
import { useShortcut } from '../shell/use-shortcut.ts';
import './search-box.css';

interface SearchBoxProps {
  label: string;
  placeholder: string;
  maxLength?: number;
  value: string;
  onChange: (value: string) => void;
}

/** The one search of a screen. `/` goes to it, and Enter leaves it for the other shortcuts. */
export function SearchBox({ label, onChange, ...rest }: SearchBoxProps) {
  const input = useRef<HTMLInputElement>(null);
  useShortcut('/', () => {
    input.current?.focus();
    input.current?.select();
  });
  return (
    <div className="search-box">
      <Search />
      <input
        ref={input}
        type="search"
        aria-label={label}
        spellCheck={false}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={({ key, nativeEvent, currentTarget }) =>
          key === 'Enter' && !nativeEvent.isComposing && currentTarget.blur()
        }
        {...rest}
      />
    </div>
  );
}
