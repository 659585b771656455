import type { ClientReaction } from '../../server/core/report/finding.ts';
import { Badge } from '../ui/badge.tsx';
import type { Tone } from '../ui/tone-icon.tsx';
import './client-reactions.css';

/** The worst first. */
const REACTIONS: Record<ClientReaction['reaction'], { label: string; tone: Tone }> = {
  disconnects: { label: 'disconnects', tone: 'error' },
  hangs: { label: 'hangs', tone: 'error' },
  'logs-and-hangs': { label: 'logs, then hangs', tone: 'error' },
  logs: { label: 'logs an error', tone: 'warning' },
  ignores: { label: 'ignores it', tone: 'neutral' },
  accepts: { label: 'accepts it', tone: 'success' },
};

const BASES: Record<ClientReaction['basis'], string> = { ran: 'run', read: 'read from source', inferred: 'inferred' };

const rank = ({ reaction }: ClientReaction) => Object.keys(REACTIONS).indexOf(reaction);

export function ClientReactions({ reactions }: { reactions: readonly ClientReaction[] }) {
  return (
    <table className="client-reactions">
      <thead>
        <tr>
          <th>Client</th>
          <th>Reaction</th>
          <th>Its user sees</th>
          <th>Basis</th>
        </tr>
      </thead>
      <tbody>
        {reactions
          .toSorted((a, b) => rank(a) - rank(b))
          .map(({ client, version, reaction, basis, says }) => (
            <tr key={client + version}>
              <th scope="row">
                {client} <span className="muted">· {version}</span>
              </th>
              <td>
                <Badge tone={REACTIONS[reaction].tone}>{REACTIONS[reaction].label}</Badge>
              </td>
              <td className="code">{says}</td>
              <td className="muted">{BASES[basis]}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}
