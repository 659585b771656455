import { z } from 'zod';
import { HOST_NAMES } from '../core/capture/host-names.ts';
import type { ConfigListing, InputPrompt, ServerListing } from '../core/wire/hosts.ts';
import { type ConfiguredServer, selectorOf, serversIn, tableAt, type ValidServer } from './config.ts';
import { findConfigs } from './discover.ts';
import type { Machine } from './machine.ts';
import { referencesIn } from './references.ts';
import { configWarnings, serverWarnings } from './warnings.ts';

const inputsSchema = z.array(z.object({ id: z.string(), description: z.string().optional() })).catch([]);

function promptsOf(server: ValidServer): InputPrompt[] {
  const declared = inputsSchema.parse(tableAt(server.config.document.value, [])['inputs']);
  const ids = referencesIn(server).flatMap(({ placeholder, groups }) =>
    placeholder.kind === 'input' ? (groups.name ?? []) : [],
  );
  return [...new Set(ids)].map((id) => declared.find((input) => input.id === id) ?? { id });
}

/** A server as it is written, with no placeholder filled in and no value from `env`. */
export function listServer(server: ConfiguredServer, machine: Machine): ServerListing {
  const { name, scope, problem } = server;
  const known = { name, scope, selector: selectorOf(server) };
  if (problem !== undefined) {
    return { ...known, problem, commandLine: [], envNames: [], inputs: [], isDisabled: false, warnings: [] };
  }
  const { entry, tap } = server;
  return {
    ...known,
    commandLine: [entry.command, ...entry.args],
    envNames: Object.keys(entry.env),
    inputs: promptsOf(server),
    tap: tap && (tap.options.shield ? 'shielded' : 'plain'),
    isDisabled: entry.disabled || !entry.enabled,
    warnings: serverWarnings(server, machine),
  };
}

/** The configs that have a stdio server or something wrong with them. */
export function listConfigs(machine: Machine, named?: string): ConfigListing[] {
  const all = findConfigs(machine, named);
  return all
    .map((found): ConfigListing => {
      const known = { host: { id: found.host.id, name: HOST_NAMES[found.host.id] }, file: found.file };
      if (!found.config)
        return { ...known, problem: found.problem.replace(`${found.file}: `, ''), warnings: [], servers: [] };
      const servers = serversIn(found.config).map((server) => listServer(server, machine));
      return { ...known, warnings: configWarnings(found.config, all), servers };
    })
    .filter(({ problem, warnings, servers }) => problem !== undefined || warnings.length + servers.length > 0);
}
