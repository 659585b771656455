import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { z } from 'zod';
import type { LaunchSpec } from '../../process/launch-spec.ts';
import pythonPreload from './preload/sitecustomize.py?raw';
import nodePreload from './preload/trace.cjs?raw';

const stackFrameSchema = z.object({
  /** A path, a `file:` URL, or a name such as `node:events` or `<string>`. */
  file: z.string(),
  line: z.number(),
  column: z.number().optional(),
  /** Where the preload saved the source map that the runtime had for `file`. */
  map: z.string().optional(),
});

/** Stacks are innermost first. */
const callSchema = z.object({ atMs: z.number(), stack: z.array(stackFrameSchema) });

const startSchema = z.object({
  kind: z.literal('start'),
  /** The script that Node was given. */
  entry: z.string().optional(),
  /** The same for processes that share a stdout. */
  output: z.string(),
});
const writeSchema = callSchema.extend({
  kind: z.literal('write'),
  base64: z.string(),
  /** Writes keep their order only within one buffer. */
  buffer: z.number().default(0),
});
/** A child process that was given this one's stdout. */
const spawnSchema = callSchema.extend({ kind: z.literal('spawn'), command: z.string() });
const recordSchema = z.discriminatedUnion('kind', [startSchema, writeSchema, spawnSchema]);

export type StackFrame = z.infer<typeof stackFrameSchema>;
export type TracedWrite = z.infer<typeof writeSchema>;

/** A process, or one of its Node workers. */
export interface TracedThread {
  /** Absent for a forked Python process. */
  start?: z.infer<typeof startSchema>;
  writes: TracedWrite[];
  spawns: z.infer<typeof spawnSchema>[];
}

function readThread(file: string): TracedThread {
  // What follows the last newline is empty, or was torn by a kill.
  const lines = readFileSync(file, 'utf8').split('\n').slice(0, -1);
  const records = lines.flatMap((line) => recordSchema.safeParse(JSON.parse(line)).data ?? []);
  return {
    start: records.find((record) => record.kind === 'start'),
    writes: records.filter((record) => record.kind === 'write'),
    spawns: records.filter((record) => record.kind === 'spawn'),
  };
}

/**
 * A private temporary folder with the preloads, into which traced processes write. A side file is used because an
 * extra descriptor does not survive `npm start`.
 */
export class Trace {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'stdioscope-trace-')));

  constructor() {
    process.once('exit', this.remove);
    writeFileSync(join(this.folder, 'trace.cjs'), nodePreload);
    writeFileSync(join(this.folder, 'sitecustomize.py'), pythonPreload);
  }

  /** The same launch with our preloads ahead of the user's own, so that those are traced too. */
  instrument(spec: LaunchSpec): LaunchSpec {
    const { NODE_OPTIONS, PYTHONPATH } = spec.env;
    const preload = join(this.folder, 'trace.cjs').replaceAll(/["\\]/g, String.raw`\$&`);
    const env = {
      ...spec.env,
      NODE_OPTIONS: [`--require "${preload}"`, NODE_OPTIONS].filter(Boolean).join(' '),
      PYTHONPATH: [this.folder, PYTHONPATH].filter(Boolean).join(delimiter),
    };
    return { ...spec, env };
  }

  read(): TracedThread[] {
    const names = readdirSync(this.folder).filter((name) => name.endsWith('.jsonl'));
    return names.map((name) => readThread(join(this.folder, name)));
  }

  readonly remove = (): void => {
    process.off('exit', this.remove);
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  };
}
