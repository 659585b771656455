import type { Launched } from '../../server/core/wire/launch.ts';
import { api } from '../api/api.ts';
import { openCapture } from '../shell/route.ts';
import { useAction } from '../ui/use-action.ts';
import { useCapture } from './capture-context.ts';

/** Starts the capture's server afresh and goes to the new capture. `edits` shows the command first, to be changed. */
export function useRestart() {
  const { path, confirmLaunch } = useCapture();
  return useAction(async (options?: { edits: boolean }) => {
    if (!(await confirmLaunch({ always: options?.edits }))) return;
    openCapture((await api.post<Launched>(`${path}/restart`)).id);
  });
}
