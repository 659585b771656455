export function formatDuration(us: number): string {
  if (us < 9950) return `${(us / 1000).toFixed(1)} ms`;
  if (us < 999_500) return `${Math.round(us / 1000)} ms`;
  return us < 59_950_000 ? `${(us / 1e6).toFixed(1)} s` : formatClock(us);
}

/** `0:07`, `12:30` or `1:02:03`. */
export function formatClock(us: number): string {
  const seconds = Math.floor(us / 1e6);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts
    .slice(parts[0] ? 0 : 1)
    .map((part, index) => String(part).padStart(index ? 2 : 1, '0'))
    .join(':');
}

const MOMENT: Intl.DateTimeFormatOptions = {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
};

/** An ISO 8601 time in the user's zone and manner. Empty when it is not one. */
export function formatMoment(iso: string): string {
  const time = Date.parse(iso);
  return Number.isNaN(time) ? '' : new Date(time).toLocaleString(undefined, MOMENT);
}
