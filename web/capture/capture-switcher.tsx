import { House, Pencil, Radio, SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { visible } from '../../server/core/text/visible.ts';
import { RenameDialog } from '../launcher/rename-dialog.tsx';
import { useCaptureList } from '../launcher/use-capture-list.ts';
import { openCapture, openLauncher } from '../shell/route.ts';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu.tsx';
import { formatMoment } from '../ui/quantities.ts';
import { useCapture } from './capture-context.ts';
import { useRestart } from './use-restart.ts';

const LISTED_COUNT = 8;

function OtherCaptures() {
  const { id } = useCapture();
  const others = useCaptureList('', LISTED_COUNT + 1).value?.captures.filter((entry) => entry.id !== id);
  return others?.map((entry) => (
    <MenuItem
      key={entry.id}
      icon={entry.isLive ? Radio : undefined}
      hint={[entry.isLive && 'live', entry.verdict?.rule, formatMoment(entry.startedAt)].filter(Boolean).join(' · ')}
      onClick={() => openCapture(entry.id)}
    >
      {visible(entry.name ?? entry.commandLine)}
    </MenuItem>
  ));
}

export function CaptureSwitcher({ title }: { title: ReactNode }) {
  const { id, state } = useCapture();
  const restart = useRestart();
  const [isRenaming, setIsRenaming] = useState(false);
  return (
    <>
      <Menu className="capture-title" variant="quiet" label={title}>
        <MenuItem icon={House} onClick={openLauncher}>
          Launcher and all captures
        </MenuItem>
        <MenuItem icon={Pencil} disabled={!state.isInLibrary} onClick={() => setIsRenaming(true)}>
          Name this capture…
        </MenuItem>
        <MenuItem icon={SlidersHorizontal} onClick={() => restart.run({ edits: true })}>
          Change the command or its variables…
        </MenuItem>
        <MenuSeparator />
        <OtherCaptures />
      </Menu>
      {isRenaming && <RenameDialog id={id} name={state.name ?? ''} onClose={() => setIsRenaming(false)} />}
    </>
  );
}
