import { fileURLToPath } from 'node:url';

export const MARKUP = '</script><img src="http://markup.invalid/x"';
export const CONTENT = ['給与の見直し', 'salary review'];
export const SECRETS = ['quiet heron', 'plum-blossom-42', 'hanako', 'tangerine'];

/** The flags and the command line of a server that glues markup to its first reply, and prints all that is private. */
export const LEAKY = [
  '--no-rerun',
  '--env',
  'NOTES_LOGIN=quiet heron',
  '--call',
  'search={"query":"給与の見直し"}',
  '--',
  process.execPath,
  fileURLToPath(new URL('leaky-server.js', import.meta.url)),
  '--api-key',
  'tangerine',
];

/** An export with all that is encoded in it decoded: a page's capture, and a capture's chunks. */
export function decoded(file: string): string {
  const embedded = /id="capture">([\w+/=]+)<\/script>/.exec(file)?.[1];
  const capture = embedded ? Buffer.from(embedded, 'base64').toString() : file;
  if (!capture.startsWith('{')) return file;
  const records = capture
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return (
    file + capture + records.map(({ text, base64 = '' }) => text ?? Buffer.from(base64, 'base64').toString()).join('')
  );
}

export const foundIn = (file: string, values: string[]) => values.filter((value) => decoded(file).includes(value));
