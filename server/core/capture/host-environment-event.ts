import { z } from 'zod';

/** The differences between a host's launch and the shell's that the server turned out to need. Never a value. */
export const hostEnvironmentEvent = z.object({
  event: z.literal('host-environment'),
  variables: z.array(z.string()),
  pathEntries: z.array(z.string()),
  /** The program's absolute path, when that does as well as the `PATH` entries. */
  command: z.string().optional(),
  cwd: z.string().optional(),
  /** The relative paths in the command, when writing them in full does as well as starting in `cwd`. */
  paths: z.array(z.object({ written: z.string(), absolute: z.string() })).optional(),
});
