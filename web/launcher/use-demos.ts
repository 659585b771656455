import type { Launched, LauncherInfo } from '../../server/core/wire/launch.ts';
import { api } from '../api/api.ts';
import { useResource } from '../api/use-resource.ts';
import { openCapture } from '../shell/route.ts';
import { useAction } from '../ui/use-action.ts';

export function useDemos() {
  const info = useResource<LauncherInfo>('/launcher').value;
  const launch = useAction(async (id: string) => openCapture((await api.post<Launched>(`/demos/${id}`)).id));
  return { info, launchDemo: launch.run };
}
