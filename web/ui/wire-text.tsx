import { INVISIBLE, symbolFor } from '../../server/core/text/visible.ts';
import './wire-text.css';

const AROUND_INVISIBLE = new RegExp(`((?:${INVISIBLE.source})+)`, 'u');

/** Captured text, with what is invisible in it drawn. */
export function WireText({ text }: { text: string }) {
  return text.split(AROUND_INVISIBLE).map((part, at) =>
    at % 2 ? (
      // oxlint-disable-next-line react/no-array-index-key -- a part has no identity but its place
      <span key={at} className="invisible" data-is-picture={part < ' '}>
        {part.replaceAll(INVISIBLE, symbolFor)}
      </span>
    ) : (
      part
    ),
  );
}
