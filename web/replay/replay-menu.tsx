import { GitCompareArrows, ListVideo, Play } from 'lucide-react';
import { useState } from 'react';
import type { Launched } from '../../server/core/wire/launch.ts';
import { type ReplayPreview, type ReplayRequest, WATCH, type WatchStatus } from '../../server/core/wire/replay.ts';
import { api } from '../api/api.ts';
import { useCapture, useFeature } from '../capture/capture-context.ts';
import { openCapture } from '../shell/route.ts';
import { useShortcut } from '../shell/use-shortcut.ts';
import { Menu, MenuItem, MenuSeparator, MenuToggle } from '../ui/menu.tsx';
import { useAction } from '../ui/use-action.ts';
import { CompareDialog } from './compare-dialog.tsx';
import { ReplayDialog } from './replay-dialog.tsx';

type Start = (request: ReplayRequest) => Promise<unknown>;

export function ReplayMenu() {
  const { path, confirmLaunch } = useCapture();
  const isWatching = useFeature<WatchStatus>(WATCH) !== undefined;
  const [asking, setAsking] = useState<{ preview: ReplayPreview; start: Start }>();
  const [isComparing, setIsComparing] = useState(false);

  const begin = useAction(async (all: boolean, perform: Start, choosesCommand?: boolean) => {
    if (!(await confirmLaunch({ always: choosesCommand }))) return;
    const preview = await api.get<ReplayPreview>(`${path}/replay?all=${all}`);
    const start: Start = (request) => perform({ ...request, all });
    if (preview.calls.length + preview.blanks.length > 0) setAsking({ preview, start });
    else await start({});
  });
  const replay: Start = async (request) => openCapture((await api.post<Launched>(`${path}/replay`, request)).id);
  const watch: Start = (request) => api.put(`${path}/watch`, request);
  const unwatch = useAction(() => api.delete(`${path}/watch`));
  const setWatching = (isOn: boolean) => (isOn ? begin.run(false, watch) : unwatch.run());
  useShortcut('r', () => begin.isBusy || begin.run(false, replay));
  useShortcut('w', () => setWatching(!isWatching));

  return (
    <>
      <Menu label="Replay" icon={Play} isBusy={begin.isBusy}>
        <MenuItem icon={Play} hint="The same bytes, to a fresh process" onClick={() => begin.run(false, replay)}>
          Replay the handshake
        </MenuItem>
        <MenuItem icon={ListVideo} hint="Lists the tool calls first" onClick={() => begin.run(true, replay)}>
          Replay every request…
        </MenuItem>
        <MenuItem onClick={() => begin.run(false, replay, true)}>Replay against another command…</MenuItem>
        <MenuSeparator />
        <MenuToggle isOn={isWatching} hint="Restart and compare when a file changes" onChange={setWatching}>
          Rerun on save
        </MenuToggle>
        <MenuItem icon={GitCompareArrows} onClick={() => setIsComparing(true)}>
          Compare with another capture…
        </MenuItem>
      </Menu>
      {asking && <ReplayDialog {...asking} onClose={() => setAsking(undefined)} />}
      {isComparing && <CompareDialog onClose={() => setIsComparing(false)} />}
    </>
  );
}
