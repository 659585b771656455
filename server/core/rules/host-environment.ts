import type { EventOf } from '../capture/events.ts';
import type { CaptureHeader } from '../capture/header.ts';
import { type HostId, hostIdOf, hostInWords, readsCwd } from '../capture/host-names.ts';
import type { Rule } from '../report/rule.ts';
import { listed, quote, sentences } from '../report/wording.ts';

type Needs = EventOf<'host-environment'>;

/** A path or a line for a config is of no use unless it is whole. */
const whole = (text: string): string => quote(text, Infinity);

const named = (noun: string, names: string[]): string =>
  `the ${noun}${names.length > 1 ? 's' : ''} ${listed(names.map(whole))}`;

/** Codex's config is TOML, and every other host's is JSON. */
function property(host: HostId, name: string, value: string): string {
  return host === 'codex' ? `${name} = ${value}` : `${JSON.stringify(name)}: ${value}`;
}

function messageFor({ variables, pathEntries, cwd }: Needs, header: CaptureHeader, host: HostId): string {
  const changed = variables.filter((name) => header.envNames.includes(name));
  const withheld = variables.filter((name) => !changed.includes(name));
  const reasons = [
    withheld.length > 0 && `does not pass it ${named('variable', withheld)}`,
    changed.length > 0 && `gives it another value for ${named('variable', changed)}`,
    pathEntries.length > 0 && `does not have ${named('folder', pathEntries)} at the front of its \`PATH\``,
    cwd !== undefined && `starts it in ${whole(header.cwd)}, not in ${whole(cwd)}`,
  ].filter((reason) => reason !== false);
  return `The server works from your shell, but fails because ${hostInWords(host)} ${listed(reasons)}.`;
}

function pathValue({ pathEntries }: Needs, { path, platform }: CaptureHeader, host: HostId): string {
  const inherited = host === 'vscode' ? [] : (path ?? []);
  return [pathEntries, inherited].flat().join(platform === 'win32' ? ';' : ':');
}

function variablesFix(needs: Needs, header: CaptureHeader, host: HostId): string | undefined {
  const { variables, pathEntries, command } = needs;
  const pairs = variables.map((name) => property(host, name, '"…"'));
  if (pathEntries.length > 0) pairs.push(property(host, 'PATH', JSON.stringify(pathValue(needs, header, host))));
  if (pairs.length === 0) return undefined;
  // A second `env` would replace the first.
  const addition =
    header.configuredEnvNames.length > 0
      ? `${whole(pairs.join(', '))} to the entry's \`env\``
      : `${whole(property(host, 'env', `{ ${pairs.join(', ')} }`))} to the server's entry`;
  return sentences(
    `Add ${addition}${variables.length > 0 ? ", with your shell's value in place of `…`" : ''}.`,
    host === 'vscode' && pathEntries.length > 0 && 'VS Code adds that after its own `PATH`.',
    command &&
      `Instead of setting \`PATH\`, it is enough to write ${whole(property(host, 'command', JSON.stringify(command)))}.`,
  );
}

function folderFix({ cwd, paths }: Needs, host: HostId): string | undefined {
  if (cwd === undefined) return undefined;
  if (paths) {
    const changes = paths.map(
      ({ written, absolute }) => `${whole(JSON.stringify(absolute))} in place of ${whole(JSON.stringify(written))}`,
    );
    return `Write ${listed(changes)} in the config.`;
  }
  const line = whole(property(host, 'cwd', JSON.stringify(cwd)));
  const inCode = 'have the server find its files from its own location, not from the current folder';
  if (host === 'desktop') return `Add ${line} to the server's entry. For a host that ignores \`cwd\`, ${inCode}.`;
  if (readsCwd(host)) return `Add ${line} to the server's entry, or ${inCode}.`;
  const tap = whole(`stdioscope tap --cwd ${JSON.stringify(cwd)} -- COMMAND`);
  return `${hostInWords(host)} is not known to read \`cwd\`, so ${inCode}. Until then, the entry can run ${tap}.`;
}

export const hostEnvironment: Rule = {
  id: 'host-environment',
  severity: 'error',
  stage: 'Launch',
  explanation: {
    symptom: 'The server works in a terminal or an inspector, and fails when a host starts it.',
    cause:
      'Hosts do not start servers from your shell. Many pass on only a few variables, have a short `PATH`, and ' +
      'start in another folder. `--as-host` reruns the server to find which of these differences matters.',
    fix: "Put the variable or the `PATH` in the entry's `env`, and write absolute paths in `command` and `args`.",
    spec: 'https://modelcontextprotocol.io/docs/tools/debugging',
  },
  create: ({ header, lifetime }) => ({
    conclude() {
      const needs = lifetime.events('host-environment').at(-1);
      if (!needs) return [];
      const host = hostIdOf(header.host?.id);
      const restart = `Then quit ${hostInWords(host)} fully and restart it.`;
      return [
        {
          // The cause was there before the server's first byte.
          at: { t: 0 },
          message: messageFor(needs, header, host),
          fix: sentences(variablesFix(needs, header, host), folderFix(needs, host), restart),
          explainsSilence: true,
        },
      ];
    },
  }),
};
