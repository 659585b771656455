import {
  REMOVAL_KINDS,
  REMOVAL_LABELS,
  type RemovalCounts as Counts,
  type RemovalKind,
} from '../../server/core/redaction/options.ts';
import { formatCount } from '../../server/core/text/count.ts';
import { Badge } from '../ui/badge.tsx';
import type { Tone } from '../ui/tone-icon.tsx';

export const REMOVAL_TONES: Record<RemovalKind, Tone> = {
  credential: 'error',
  environment: 'error',
  content: 'info',
  email: 'warning',
  user: 'warning',
  chosen: 'success',
  text: 'info',
};

export function RemovalCounts({ counts }: { counts: Counts }) {
  const kinds = REMOVAL_KINDS.filter((kind) => counts[kind]);
  if (kinds.length === 0) return <p className="muted">Nothing had to be removed.</p>;
  return (
    <table aria-label="Removals by kind">
      <tbody>
        {kinds.map((kind) => (
          <tr key={kind}>
            <th scope="row">{REMOVAL_LABELS[kind]}</th>
            <td className="number">
              <Badge tone={REMOVAL_TONES[kind]}>{formatCount(counts[kind] ?? 0)}</Badge>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
