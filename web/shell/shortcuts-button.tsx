import { Keyboard } from 'lucide-react';
import { useState } from 'react';
import { TRAITS } from '../../server/core/view/filter.ts';
import { IconButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Prose } from '../ui/prose.tsx';
import { Section } from '../ui/section.tsx';
import { useShortcut } from './use-shortcut.ts';
import './shortcuts-button.css';

const KEYS: [keys: string[], does: string][] = [
  [['/'], 'Filter the rows, or find a capture'],
  [['j', 'k'], 'Next and previous row'],
  [['↓', '↑', 'Home', 'End'], 'Move within the rows'],
  [['n', 'p'], 'Next and previous finding'],
  [['g'], 'Go between a request and its reply'],
  [['f'], 'Follow the newest rows'],
  [['1', '…', '5'], 'Message, Raw, Hex, Findings, Overview'],
  [['s'], 'Show or hide the Send pane'],
  [['r'], 'Replay the handshake'],
  [['w'], 'Rerun on save, on or off'],
  [['Shift', 'R'], 'Restart the server'],
  [['h'], 'Go to the launcher'],
  [['?'], 'Show this list'],
];

const TERMS: [example: string, shows: string][] = [
  ['tokyo "two words"', 'Rows that hold all of these, in either case'],
  ['stream:stderr', 'One stream'],
  ['method:tools', 'Messages and replies, by the start or the last part of their method'],
  ['id:7', 'A request and its reply'],
  ['is:finding', `One kind of row: ${TRAITS.map((trait) => `\`${trait}\``).join(', ')}`],
  ['-method:ping', 'Everything else'],
];

export function ShortcutsButton() {
  const [isOpen, setIsOpen] = useState(false);
  useShortcut('?', () => setIsOpen(true));
  return (
    <>
      <IconButton label="Keys and filters" icon={Keyboard} onClick={() => setIsOpen(true)} />
      {isOpen && (
        <Dialog title="Keys and filters" size="medium" onClose={() => setIsOpen(false)}>
          <div className="shortcuts">
            <Section title="Keys">
              <dl>
                {KEYS.map(([keys, does]) => (
                  <div key={does}>
                    <dt>{keys.map((key) => (key === '…' ? key : <kbd key={key}>{key}</kbd>))}</dt>
                    <dd>{does}</dd>
                  </div>
                ))}
              </dl>
            </Section>
            <Section title="Filters">
              <dl>
                {TERMS.map(([example, shows]) => (
                  <div key={example}>
                    <dt className="code">{example}</dt>
                    <dd>
                      <Prose text={shows} />
                    </dd>
                  </div>
                ))}
              </dl>
            </Section>
          </div>
        </Dialog>
      )}
    </>
  );
}
