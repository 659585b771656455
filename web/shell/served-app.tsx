import { KeyRound } from 'lucide-react';
import { useEffect, useMemo, useRef } from 'react';
import type { Launched } from '../../server/core/wire/launch.ts';
import { api } from '../api/api.ts';
import { useResource } from '../api/use-resource.ts';
import { CapturePage } from '../capture/capture-page.tsx';
import { socketSource } from '../capture/socket-source.ts';
import { Launcher } from '../launcher/launcher.tsx';
import { useCaptureList } from '../launcher/use-capture-list.ts';
import { Placeholder } from '../ui/placeholder.tsx';
import { Prose } from '../ui/prose.tsx';
import { showToast } from '../ui/toasts.tsx';
import { useAction } from '../ui/use-action.ts';
import { DropZone } from './drop-zone.tsx';
import { openCapture, openLauncher, useRoute } from './route.ts';
import { Screen } from './screen.tsx';
import { useShortcut } from './use-shortcut.ts';

const WATCHED_COUNT = 5;
const LOADED_AT = new Date().toISOString();

/** Says when a host starts a tapped server, whichever screen is showing. */
function TapWatcher() {
  const captures = useCaptureList('', WATCHED_COUNT).value?.captures;
  const announced = useRef(new Set<string>());
  useEffect(() => {
    const ids = announced.current;
    for (const { id, origin, host, commandLine, startedAt } of captures ?? []) {
      if (origin !== 'tap' || startedAt < LOADED_AT || ids.has(id)) continue;
      ids.add(id);
      const action = { label: 'Open', onClick: () => openCapture(id) };
      showToast({
        tone: 'info',
        text: `${host ?? 'A host'} started \`${commandLine.slice(0, 80)}\` through the tap.`,
        action,
      });
    }
  }, [captures]);
  return null;
}

function Workspace() {
  const id = useRoute();
  const source = useMemo(() => (id === undefined ? undefined : socketSource(id)), [id]);
  const upload = useAction(async (file: File) => {
    openCapture((await api.post<Launched>(`/imports?name=${encodeURIComponent(file.name)}`, file)).id);
  });
  useShortcut('h', openLauncher);
  return (
    <>
      {source ? <CapturePage key={source.id} source={source} /> : <Launcher onFile={upload.run} />}
      <DropZone onFile={upload.run} />
      <TapWatcher />
    </>
  );
}

/** The page as the backend serves it. */
export function ServedApp() {
  const { error } = useResource('/launcher');
  if (error === undefined) return <Workspace />;
  return (
    <Screen title="No access">
      <Placeholder icon={KeyRound} title="Open the link from your terminal">
        <Prose text="This page can run commands, so it needs the token in the link that `stdioscope` printed when it started. The token is new at each start." />
      </Placeholder>
    </Screen>
  );
}
