/** `1,234,567`. The first call of `toLocaleString` loads locale data, which would delay every start. */
export function formatCount(count: number): string {
  return String(count).replaceAll(/\B(?=(?:\d{3})+$)/g, ',');
}
