import { Download } from 'lucide-react';
import { useState } from 'react';
import type { RedactionMode } from '../../server/core/redaction/options.ts';
import { formatSize } from '../../server/core/text/size.ts';
import type { ExportFormat, PreviewRemoval, Share } from '../../server/core/wire/share.ts';
import { api, urlWithToken } from '../api/api.ts';
import { useLoaded } from '../api/use-resource.ts';
import { useCapture, useFeature } from '../capture/capture-context.ts';
import { Button } from '../ui/button.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { RemovalCounts } from './removal-counts.tsx';
import { ShareExceptions } from './share-exceptions.tsx';
import { ShareModes } from './share-modes.tsx';
import { SharePreview } from './share-preview.tsx';
import './share-dialog.css';

function download(share: Share, format: ExportFormat): void {
  const link = document.createElement('a');
  link.href = urlWithToken(`/shares/${share.id}/${format}`).href;
  link.download = '';
  link.click();
}

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const { path } = useCapture();
  const progress = useFeature<number>('share');
  const [tab, setTab] = useState<'lines' | 'report'>('lines');
  const [mode, setMode] = useState<RedactionMode>('default');
  const [redact, setRedact] = useState<string[]>([]);
  const [kept, setKept] = useState<PreviewRemoval[]>([]);
  const options = { mode, redact, keep: kept.map(({ valueId }) => valueId) };
  const {
    value: share,
    error,
    isStale,
  } = useLoaded(JSON.stringify(options), (signal) => api.post<Share>(`${path}/share`, options, signal));
  // What was prepared for earlier choices may hold text that the user has removed since.
  const ready = isStale ? undefined : share;
  const remove = (texts: string[]) => setRedact([...new Set([...redact, ...texts])]);

  const actions = (
    <>
      <span className="share-status muted" role="status">
        {ready && `${formatSize(ready.bytes)} of capture. Nothing is uploaded.`}
        {!ready && !error && <progress aria-label="Preparing the export" value={progress ?? undefined} />}
      </span>
      <CopyButton label="Copy report" variant="default" text={ready?.markdown ?? ''} disabled={!ready} />
      <Button icon={Download} disabled={!ready} onClick={() => ready && download(ready, 'markdown')}>
        Save report
      </Button>
      <Button icon={Download} disabled={!ready} onClick={() => ready && download(ready, 'capture')}>
        Save capture
      </Button>
      <Button
        variant="primary"
        icon={Download}
        disabled={!ready || ready.htmlRefusal !== undefined}
        onClick={() => ready && download(ready, 'html')}
      >
        Save HTML
      </Button>
    </>
  );

  return (
    <Dialog title="Share this capture" size="large" onClose={onClose} actions={actions}>
      {error && <Notice tone="error">{error}</Notice>}
      {ready?.htmlRefusal && <Notice tone="info">{ready.htmlRefusal}</Notice>}
      <div className="share">
        <div className="share-choices">
          <ShareModes mode={mode} onChange={setMode} />
          {share && <RemovalCounts counts={share.counts} />}
          <ShareExceptions
            redact={redact}
            kept={kept}
            onRemove={remove}
            onRestore={(text) => setRedact(redact.filter((other) => other !== text))}
            onUnkeep={(removal) => setKept(kept.filter((other) => other !== removal))}
          />
        </div>
        <div className="share-result" aria-busy={isStale}>
          {share && (
            <Tabs
              label="Preview"
              value={tab}
              onChange={setTab}
              tabs={[
                {
                  id: 'lines',
                  title: 'Capture and HTML',
                  content: (
                    <SharePreview
                      shareId={share.id}
                      onRemove={remove}
                      onKeep={(removal) => setKept([...kept, removal])}
                    />
                  ),
                },
                {
                  id: 'report',
                  title: 'Markdown report',
                  content: <pre className="share-report">{share.markdown}</pre>,
                },
              ]}
            />
          )}
        </div>
      </div>
    </Dialog>
  );
}
