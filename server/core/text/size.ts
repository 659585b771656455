const UNITS = ['B', 'kB', 'MB', 'GB'];

export function formatSize(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log10(Math.max(1, rounded)) / 3));
  return `${rounded / 1000 ** power} ${UNITS[power]}`;
}
