import { Link } from 'lucide-react';
import { useState } from 'react';
import type { Piece } from '../../server/core/send/content.ts';
import { formatCount } from '../../server/core/text/count.ts';
import { formatSize } from '../../server/core/text/size.ts';
import { visibleLines } from '../detail/line-content.ts';
import { CodeView } from '../ui/code-view.tsx';
import { Notice } from '../ui/notice.tsx';
import { WireText } from '../ui/wire-text.tsx';
import './pieces.css';

const MAX_PIECES = 200;
const MAX_PLAIN_LENGTH = 10_000;

/** Captured text with its own line breaks. Past a length, only the part in view is drawn. */
export function LongText({ text }: { text: string }) {
  const shown = visibleLines(text.replaceAll('\r\n', '\n').replaceAll('\t', '  '));
  if (text.length <= MAX_PLAIN_LENGTH) return <pre className="piece-text">{shown}</pre>;
  return (
    <div className="piece-long">
      <CodeView label="Text" text={shown} language="text" />
    </div>
  );
}

function Binary({ kind, mimeType, base64 }: Extract<Piece, { base64: string }>) {
  const [isBroken, setIsBroken] = useState(false);
  const caption = `${mimeType}, ${formatSize(Math.floor(base64.replace(/={1,2}$/, '').length * 0.75))}`;
  const media = { src: `data:${mimeType};base64,${base64}`, onError: () => setIsBroken(true) };
  if (isBroken)
    return <Notice tone="warning">This is not valid base64 of {mimeType}, or the browser cannot show it.</Notice>;
  return (
    <>
      {kind === 'image' && <img className="piece-image" alt="From the server" {...media} />}
      {/* oxlint-disable-next-line jsx-a11y/media-has-caption -- a server sends none */}
      {kind === 'audio' && <audio controls {...media} />}
      <span className="piece-label">
        <WireText text={caption} />
      </span>
    </>
  );
}

function PieceBody({ piece }: { piece: Piece }) {
  switch (piece.kind) {
    case 'text':
      return <LongText text={piece.text} />;
    case 'json':
      return <LongText text={JSON.stringify(piece.value ?? null, null, 2)} />;
    case 'link':
      return (
        <p className="piece-link">
          <Link role="img" aria-label="Resource link" />{' '}
          <code>
            <WireText text={piece.uri} />
          </code>{' '}
          <span className="muted">{piece.text}</span>
        </p>
      );
    default:
      return <Binary {...piece} />;
  }
}

export function Pieces({ pieces }: { pieces: Piece[] }) {
  return (
    <>
      {pieces.slice(0, MAX_PIECES).map((piece, index) => (
        // oxlint-disable-next-line react/no-array-index-key -- the list never changes
        <div key={index} className="piece">
          {piece.label && (
            <span className="piece-label">
              <WireText text={piece.label} />
            </span>
          )}
          <PieceBody piece={piece} />
        </div>
      ))}
      {pieces.length > MAX_PIECES && (
        <p className="muted">{formatCount(pieces.length - MAX_PIECES)} more are in the reply, in the timeline.</p>
      )}
    </>
  );
}
