import { Radio, Shield, Undo2 } from 'lucide-react';
import type { ServerListing, WrapOutcome } from '../../server/core/wire/hosts.ts';
import { api } from '../api/api.ts';
import { Menu, MenuItem } from '../ui/menu.tsx';
import { useAction } from '../ui/use-action.ts';

interface TapMenuProps {
  config: string;
  server: ServerListing;
  onEdited: (outcome: WrapOutcome) => void;
}

export function TapMenu({ config, server: { name, selector, tap }, onEdited }: TapMenuProps) {
  const edit = useAction(async (route: 'wrap' | 'unwrap', shield?: boolean) =>
    onEdited(await api.post<WrapOutcome>(`/hosts/${route}`, { config, server: selector, shield })),
  );
  return (
    <Menu label="Tap" aria-label={`Tap ${name}`} isBusy={edit.isBusy}>
      <MenuItem
        icon={Radio}
        hint="Edits the config, so that the host's own traffic is recorded"
        disabled={tap !== undefined}
        onClick={() => edit.run('wrap')}
      >
        Wrap
      </MenuItem>
      <MenuItem
        icon={Shield}
        hint="Also keeps stray output away from the host"
        disabled={tap === 'shielded'}
        onClick={() => edit.run('wrap', true)}
      >
        Wrap with the shield
      </MenuItem>
      <MenuItem icon={Undo2} hint="Puts the entry back as it was" disabled={!tap} onClick={() => edit.run('unwrap')}>
        Unwrap
      </MenuItem>
    </Menu>
  );
}
