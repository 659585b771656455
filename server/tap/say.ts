/** stdout belongs to the server, so whatever the tap has to say goes to stderr, which hosts keep in their logs. */
export function say(message: string): void {
  process.stderr.write(`stdioscope tap: ${message}\n`);
}
