import { DEFAULT_TIMEOUT_MS } from '../core/capture/format.ts';

export const TAP_USAGE = `Usage: stdioscope tap [options] -- <command...>

Stand in for a server in a host's config, and record the real traffic.

Options:
  --shield         let only whole messages reach the host; the rest goes to stderr
  --out <file>     write the capture here instead of in the data folder
  --home <folder>  the data folder, for a host that withholds STDIOSCOPE_HOME
  --max-bytes <n>  stop recording at this size (default: 2000000000)
  --timeout <ms>   count a request as unanswered after this long (default: ${DEFAULT_TIMEOUT_MS})
  --cwd <folder>   start the server in this folder
  --env <K[=V]>    set a variable, or name one that the host sets (repeatable)
  --host <id>, --server <name>, --config <file>
                   label the capture with the entry that it came from
  -h, --help       display help for command

Example, in a host's config (\`stdioscope wrap NAME\` writes it for you):
  "command": "stdioscope", "args": ["tap", "--", "node", "/srv/weather/index.js"]
`;
