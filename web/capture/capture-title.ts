import { joinCommand } from '../../server/core/text/command-line.ts';
import { visible } from '../../server/core/text/visible.ts';
import type { CaptureState } from '../../server/core/wire/capture-state.ts';

const ABSOLUTE = /^(?:\/|[a-z]:[\\/])/i;
const FOLDERS = /^.*[\\/]/;
const ALL_BUT_THREE_PARTS = /^.+?(?=(?:[\\/][^\\/]+){3}$)/;

export function commandOf({ header }: CaptureState): string {
  return visible(joinCommand([header.command, ...header.args]));
}

/** The capture's name, or else its command without the start of each long path, which tells servers apart least. */
export function titleOf({ name, header: { command, args } }: CaptureState): string {
  const words = args.map((arg) => (ABSOLUTE.test(arg) ? arg.replace(ALL_BUT_THREE_PARTS, '…') : arg));
  return visible(name ?? [ABSOLUTE.test(command) ? command.replace(FOLDERS, '') : command, ...words].join(' '));
}
