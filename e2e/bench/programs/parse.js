// Parses a capture's records and the messages in them, and prints how many there were: the baseline for analysis.
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';

const unfinished = { stdin: '', stdout: '' };
let messages = 0;

createInterface({ input: createReadStream(process.argv[2]) })
  .on('line', (line) => {
    const { stream, text, base64 } = JSON.parse(line);
    if (!(stream in unfinished)) return;
    const lines = (text ?? Buffer.from(base64, 'base64').toString()).split('\n');
    lines[0] = unfinished[stream] + lines[0];
    unfinished[stream] = lines.pop();
    for (const message of lines) JSON.parse(message);
    messages += lines.length;
  })
  .on('close', () => console.log(messages));
