import Anser from 'anser';
import { WireText } from '../ui/wire-text.tsx';
import './log-text.css';

/** A line of stderr in the colours that a terminal would give it. */
export function LogText({ text }: { text: string }) {
  const pieces = Anser.ansiToJson(text.replace(/\r$/, '').replaceAll('\t', '    '), {
    use_classes: true,
    remove_empty: true,
  });
  return pieces.map(({ content, fg }, at) => (
    // oxlint-disable-next-line react/no-array-index-key -- a piece has no identity but its place
    <span key={at} data-ansi={fg}>
      <WireText text={content} />
    </span>
  ));
}
