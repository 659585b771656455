import type { CaptureHeader } from '../capture/header.ts';

type Launch = Pick<CaptureHeader, 'command' | 'args'>;

/** `C:\Tools\NPX.cmd` is `npx`. */
export function programName(word: string): string {
  return (word.split(/[\\/]/).at(-1) ?? '').toLowerCase().replace(/\.(?:exe|cmd|bat)$/, '');
}

/** The command and its arguments, with a script that was handed to a shell split up too. */
export function launchWords({ command, args }: Launch): string[] {
  return [
    command,
    ...args.flatMap((word, index) => (/^(?:-[il]*c|\/c)$/i.test(args[index - 1] ?? '') ? word.split(/\s+/) : word)),
  ];
}

/** Whether the launch runs such a program, directly or through a wrapper. */
export function runs(launch: Launch, program: RegExp): boolean {
  return launchWords(launch).some((word) => program.test(programName(word)));
}

/** Whether a shell is asked to be a login or an interactive one, which reads the user's profile. */
export const readsProfile = ({ command, args }: Launch): boolean =>
  /^(?:(?:ba|z)?sh|fish)$/.test(programName(command)) && /^(?:--login|-c?[il]+c?)$/.test(args[0] ?? '');

export const isContainer = (launch: Launch): boolean => runs(launch, /^(?:docker|podman)$/);

/** Whether `docker` or `podman` was given a flag, alone or in a cluster such as `-it`. */
export function hasContainerFlag(launch: Launch, letter: 'i' | 't' | 'd'): boolean {
  const long = { i: '--interactive', t: '--tty', d: '--detach' }[letter];
  return launchWords(launch).some((word) => word === long || (/^-[ditP]+$/.test(word) && word.includes(letter)));
}

/** Whether the server is fetched ready-made, so that its user is unlikely to have its source. */
export function isThirdParty(launch: Launch): boolean {
  const hasOwnFile = launchWords(launch).some(
    (word) => /\.(?:[cm]?[jt]s|py)$/.test(word) && !word.includes('node_modules'),
  );
  return (
    !hasOwnFile &&
    (runs(launch, /^(?:npx|pnpx|bunx|dlx|uvx|pipx|dnx)$/) ||
      isContainer(launch) ||
      launch.args.some((word) => word.includes('node_modules')))
  );
}
