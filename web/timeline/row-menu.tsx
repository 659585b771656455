import { ContextMenu } from '@base-ui/react/context-menu';
import { ArrowLeftRight, EyeOff, ListFilter } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatTerm } from '../../server/core/view/filter.ts';
import { useCapture } from '../capture/capture-context.ts';
import { MenuItem, MenuPopup, MenuSeparator } from '../ui/menu.tsx';

/** Gives its child a context menu for the selected row. */
export function RowMenu({ onFilter, children }: { onFilter: (term: string) => void; children: ReactElement }) {
  const { selected, selectRow } = useCapture();
  const line = selected?.type === 'line' ? selected : undefined;
  const partner = line?.partner;
  const terms = [line?.method && formatTerm('method', line.method), line && formatTerm('stream', line.stream)];
  return (
    <ContextMenu.Root disabled={!line}>
      <ContextMenu.Trigger render={children} />
      <MenuPopup>
        {partner !== undefined && (
          <>
            <MenuItem icon={ArrowLeftRight} onClick={() => selectRow(partner)}>
              Go to the {line?.kind === 'request' ? 'reply' : 'request'}
            </MenuItem>
            <MenuSeparator />
          </>
        )}
        {terms.flatMap((term) =>
          term
            ? [
                <MenuItem key={term} icon={ListFilter} onClick={() => onFilter(term)}>
                  Show only <code>{term}</code>
                </MenuItem>,
                <MenuItem key={`-${term}`} icon={EyeOff} onClick={() => onFilter(`-${term}`)}>
                  Hide <code>{term}</code>
                </MenuItem>,
              ]
            : [],
        )}
      </MenuPopup>
    </ContextMenu.Root>
  );
}
