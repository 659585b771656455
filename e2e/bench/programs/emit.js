// emit.js COUNT BYTES: writes COUNT notifications of exactly BYTES bytes, one write each.
import { writeFileSync } from 'node:fs';

const [count, bytes] = process.argv.slice(2).map(Number);
const notification = (data) =>
  `${JSON.stringify({ jsonrpc: '2.0', method: 'notifications/message', params: { level: 'info', data } })}\n`;

const phrase = 'Sunny, then cloudy. 晴れのち曇り。';
const room = bytes - notification('').length;
const phraseBytes = Buffer.byteLength(phrase);
const line = Buffer.from(notification(phrase.repeat(room / phraseBytes) + '.'.repeat(room % phraseBytes)));

for (let written = 0; written < count; written++) writeFileSync(1, line);
