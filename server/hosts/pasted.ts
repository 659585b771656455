import { UserError } from '../core/user-error.ts';
import type { LaunchSpec } from '../process/launch-spec.ts';
import { HOSTS } from './catalog.ts';
import {
  type Config,
  type ConfiguredServer,
  hostByKey,
  readServer,
  requireValid,
  selectorOf,
  serversAt,
  serversIn,
  tableAt,
} from './config.ts';
import type { ConfigDocument } from './documents/document.ts';
import { parseJsonDocument } from './documents/json.ts';
import { parseTomlDocument } from './documents/toml.ts';
import { type Additions, launchOf } from './launch.ts';
import type { Machine } from './machine.ts';

const STARTS_WITH_KEY = /^\s*"[^"\n]*"\s*:/;
/** Comes along when an entry is copied from a README or a chat. */
const CODE_FENCE = /^[ \t]*```\w*[ \t]*$/gm;
const TOML_LINE = /^[ \t]*(?:\[mcp_servers\b|command[ \t]*=)/m;

function parsePasted(text: string): { document: ConfigDocument; host: Config['host'] } {
  if (TOML_LINE.test(text)) return { document: parseTomlDocument(text), host: HOSTS.codex };
  const document = parseJsonDocument(STARTS_WITH_KEY.test(text) ? `{${text}\n}` : text);
  return { document, host: hostByKey(document) };
}

/** The launch of one server in a pasted text. */
export function launchPasted(text: string, selector: string, additions: Additions, machine: Machine): LaunchSpec {
  const server = readPasted(text, machine).find((each) => selectorOf(each) === selector);
  if (!server) throw new UserError('The pasted text has no such server.');
  return launchOf(requireValid(server), additions, machine);
}

/** The servers in whatever part of a config was copied: all of it, some named entries, or one entry's body. */
export function readPasted(text: string, machine: Machine): ConfiguredServer[] {
  const config: Config = { ...parsePasted(text.replaceAll(CODE_FENCE, '')), scope: 'user', project: machine.cwd };
  const body = readServer(config, { name: 'pasted', scope: 'user', path: [] }, tableAt(config.document.value, []));
  const servers = body ? [body] : [...serversIn(config), ...serversAt(config, [], 'user')];
  if (servers.length === 0) throw new UserError('There is no stdio server in this text. An entry needs a `command`.');
  return servers;
}
