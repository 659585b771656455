import { SquareArrowOutUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourceFrame } from '../../server/core/capture/source-event.ts';
import { type Editor, editorLink, EDITORS } from '../../server/core/report/editor-link.ts';
import { placeLabel } from '../../server/core/report/place-label.ts';
import { useCapture } from '../capture/capture-context.ts';
import { WireText } from '../ui/wire-text.tsx';
import './source-card.css';

interface SourceCardProps {
  frame: SourceFrame;
  /** Absent when the files are not on this machine. */
  editor: Editor | undefined;
  /** Given to the card that lets the user choose another editor. */
  onEditorChange?: (editor: Editor) => void;
  /** The words before the place. */
  children: ReactNode;
}

/** One place in the code, with the lines around it. */
export function SourceCard({ frame, editor, onEditorChange, children }: SourceCardProps) {
  const label = placeLabel(frame, useCapture().state.header.cwd);
  const link = editor && editorLink(frame, editor);
  const { firstLine = 0, lines = [] } = frame.snippet ?? {};
  const rows = lines.map((text, index) => ({ text: text.replaceAll('\t', '  '), number: firstLine + index }));

  return (
    <figure className="source-card">
      <figcaption>
        <span>
          {children}{' '}
          <code>
            <WireText text={label} />
          </code>
        </span>
        {link && (
          <a href={link} aria-label={`Open in ${EDITORS[editor]}: ${label}`}>
            <SquareArrowOutUpRight />
            {onEditorChange ? 'Open in' : `Open in ${EDITORS[editor]}`}
          </a>
        )}
        {link && onEditorChange && (
          <select aria-label="Editor" value={editor} onChange={({ target }) => onEditorChange(target.value as Editor)}>
            {Object.entries(EDITORS).map(([scheme, name]) => (
              <option key={scheme} value={scheme}>
                {name}
              </option>
            ))}
          </select>
        )}
      </figcaption>
      {rows.length > 0 && (
        <ol className="code">
          {rows.map(({ text, number }) => (
            <li key={number} value={number} aria-current={number === frame.line ? 'location' : undefined}>
              <span className="source-number number" aria-hidden>
                {number}
              </span>
              <span>
                <WireText text={text} />
              </span>
            </li>
          ))}
        </ol>
      )}
    </figure>
  );
}
