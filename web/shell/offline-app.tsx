// oxlint-disable-next-line import/no-unassigned-import -- it must run before any schema is made
import './without-eval.ts';
import { toUint8Array } from 'js-base64';
import { FileDown } from 'lucide-react';
import { useState } from 'react';
import { extract, isHtml } from '../../server/core/capture/embedded.ts';
import { CapturePage } from '../capture/capture-page.tsx';
import type { CaptureSource } from '../capture/capture-source.ts';
import { memorySource } from '../capture/memory-source.ts';
import { Placeholder } from '../ui/placeholder.tsx';
import { DropZone } from './drop-zone.tsx';
import { Screen } from './screen.tsx';

function fileSource(file: File): CaptureSource {
  return memorySource(`${file.name}-${file.lastModified}`, async () => {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return isHtml(bytes) ? extract(await file.text()) : bytes;
  });
}

/** The page with no backend: a shared file, which holds its capture as base64. */
export function OfflineApp({ embedded }: { embedded: string | undefined }) {
  const [source, setSource] = useState(() =>
    embedded === undefined ? undefined : memorySource('shared', async () => toUint8Array(embedded)),
  );
  return (
    <>
      {source ? (
        <CapturePage key={source.id} source={source} />
      ) : (
        <Screen title="No capture">
          <Placeholder icon={FileDown} title="Drop a capture on this page">
            It is read here, and sent nowhere.
          </Placeholder>
        </Screen>
      )}
      <DropZone onFile={(file) => setSource(fileSource(file))} />
    </>
  );
}
