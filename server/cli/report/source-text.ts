import type { SourceFrame, SourceLocation } from '../../core/capture/source-event.ts';
import { editorLink } from '../../core/report/editor-link.ts';
import { placeLabel } from '../../core/report/place-label.ts';
import { visible } from '../../core/text/visible.ts';
import { colors } from '../terminal/colors.ts';

/** Terminals that do not know the OSC 8 sequence show only the label. */
function linkedPlace(frame: SourceFrame): string {
  const label = colors.cyan(visible(placeLabel(frame, process.cwd())));
  const link = colors.isColorSupported && process.stdout.isTTY ? editorLink(frame) : undefined;
  return link ? `\u001b]8;;${link}\u001b\\${label}\u001b]8;;\u001b\\` : label;
}

function snippetLines({ line, snippet }: SourceFrame): string[] {
  if (snippet === undefined) return [];
  const width = String(snippet.firstLine + snippet.lines.length - 1).length;
  return snippet.lines.map((text, index) => {
    const number = snippet.firstLine + index;
    const row = `${String(number).padStart(width)} | ${visible(text.replaceAll('\t', '  '))}`.trimEnd();
    return number === line ? colors.bold(`> ${row}`) : colors.dim(`  ${row}`);
  });
}

/** Who wrote the bytes, with the lines around each place. It has no final newline. */
export function formatSource(source: SourceLocation): string {
  const { caller, package: name } = source;
  const heading = name
    ? `Written by ${colors.bold(visible(name))} (${linkedPlace(source)})`
    : `Written at ${linkedPlace(source)}`;
  const reached = caller ? [`Reached from ${linkedPlace(caller)}`, ...snippetLines(caller)] : [];
  return [heading, ...snippetLines(source), ...reached].join('\n');
}
