import { installedFile } from '../process/installed-file.ts';

export interface Demo {
  id: string;
  title: string;
  /** Plain text in which backticks enclose code. */
  description: string;
  command: string[];
}

function demo(id: string, title: string, description: string): Demo {
  return { id, title, description, command: [process.execPath, installedFile(`demo-${id}.js`)] };
}

export const demos: Demo[] = [
  demo('healthy', 'Healthy', 'A weather server with nothing wrong. Its log goes to stderr.'),
  demo('stray', 'A log line on stdout', '`console.log("started")` may seem to work, and some clients die of it.'),
  demo('glued', 'Text glued to a reply', '`process.stdout.write("started")` destroys the reply that follows it.'),
  demo('concatenated', 'Two messages on a line', 'A notification written by hand has no newline after it.'),
  demo('unanswered', 'A request with no reply', '`resources/list` waits for a database that is never ready.'),
  demo('crash', 'A crash at start-up', 'It needs `WEATHER_API_KEY`, which is not set.'),
  demo('dotenv', 'A dependency that prints', 'No line of the server writes to stdout, but dotenv 17 does.'),
];
