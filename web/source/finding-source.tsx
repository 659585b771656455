import type { SourceLocation } from '../../server/core/capture/source-event.ts';
import type { Editor } from '../../server/core/report/editor-link.ts';
import type { Finding } from '../../server/core/report/finding.ts';
import { isLocatable } from '../../server/core/report/locatable.ts';
import { useCapture } from '../capture/capture-context.ts';
import { Notice } from '../ui/notice.tsx';
import { Prose } from '../ui/prose.tsx';
import { useStored } from '../ui/use-stored.ts';
import { WireText } from '../ui/wire-text.tsx';
import { LocateButton } from './locate-button.tsx';
import { SourceCard } from './source-card.tsx';

/** The user's own line comes first, since it is the one to change. */
function Places({ source }: { source: SourceLocation }) {
  const { isReadOnly, state } = useCapture();
  const [chosen, setChosen] = useStored<Editor>('editor', 'vscode');
  const editor = isReadOnly || state.header.redacted ? undefined : chosen;
  const writer = source.package && (
    <strong>
      <WireText text={source.package} />
    </strong>
  );
  return (
    <>
      {source.caller && (
        <SourceCard frame={source.caller} editor={editor} onEditorChange={setChosen}>
          {writer ?? 'The write'} is reached from
        </SourceCard>
      )}
      <SourceCard frame={source} editor={editor} onEditorChange={source.caller ? undefined : setChosen}>
        {writer ? <>Written by {writer} at</> : 'Written at'}
      </SourceCard>
    </>
  );
}

/** The code that wrote a finding's bytes, or what is known about it and a way to find out. */
export function FindingSource({ finding }: { finding: Finding }) {
  const { isReadOnly } = useCapture();
  const { source, sourceNote, severity } = finding;
  const mayLocate = isLocatable(finding) && !isReadOnly;
  if (!source && !sourceNote && !mayLocate) return null;
  return (
    <section className="stack" aria-label="Source" data-tone={severity}>
      {source && <Places source={source} />}
      {sourceNote && (
        <Notice tone="info">
          <Prose text={sourceNote} />
        </Notice>
      )}
      {mayLocate && <LocateButton finding={finding} />}
    </section>
  );
}
