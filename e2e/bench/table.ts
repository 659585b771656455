import { cpus, platform, totalmem } from 'node:os';
import type { Result, Sample, Target } from './row.ts';

const COLUMNS = ['Row', 'Work', 'stdioscope', 'Baseline', 'Ratio', 'Target', 'Holds'];

export const TABLE_HEAD = [tableLine(COLUMNS), tableLine(COLUMNS.map(() => '---'))].join('\n');

export function describeMachine(): string {
  const cores = cpus();
  return `${cores.length} cores of ${cores[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${platform()}, Node ${process.version}`;
}

export function holds({ row: { target }, product, baseline }: Result): boolean {
  const measured: Target = { ...product, ratio: product.ms / baseline.ms, extraMs: product.ms - baseline.ms };
  return Object.entries(target).every(([field, bound]) => (measured[field as keyof Target] ?? Infinity) <= bound);
}

export function formatResult(result: Result): string {
  const { row, product, baseline } = result;
  return tableLine([
    `\`${row.name}\``,
    row.work,
    formatFigures(product),
    `${row.baseline}: ${formatFigures(baseline)}`,
    `${(product.ms / baseline.ms).toFixed(2)}×`,
    formatFigures(row.target),
    holds(result) ? 'yes' : '**no**',
  ]);
}

function formatFigures({ ratio, extraMs, ms, peakMb, longestTaskMs }: Target & Partial<Sample>): string {
  return [
    ratio !== undefined && `${ratio}×`,
    extraMs !== undefined && `${formatTime(extraMs)} more`,
    ms !== undefined && formatTime(ms),
    peakMb !== undefined && `${Math.round(peakMb)} MB`,
    longestTaskMs !== undefined && `longest task ${Math.round(longestTaskMs)} ms`,
  ]
    .filter(Boolean)
    .join(', ');
}

function formatTime(ms: number): string {
  const [value, unit] = ms >= 1000 ? [ms / 1000, 's'] : [ms, 'ms'];
  return `${value.toLocaleString('en', { maximumSignificantDigits: 3 })} ${unit}`;
}

function tableLine(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}
