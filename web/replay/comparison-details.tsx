import type { ReactNode } from 'react';
import type { Comparison, Difference, FindingChanges } from '../../server/core/compare/comparison.ts';
import { FINDING_CHANGES, LIST_NOUNS, PARTIAL_NOTE, REPLY_STATES } from '../../server/core/compare/summary.ts';
import { plural } from '../../server/core/report/wording.ts';
import { formatCount } from '../../server/core/text/count.ts';
import { useCapture } from '../capture/capture-context.ts';
import { Badge } from '../ui/badge.tsx';
import { Prose } from '../ui/prose.tsx';
import { formatDuration } from '../ui/quantities.ts';
import { Section } from '../ui/section.tsx';
import type { Tone } from '../ui/tone-icon.tsx';
import './comparison-details.css';

const MAX_SHOWN = 200;

export const CHANGE_TONES: Record<keyof FindingChanges, Tone> = {
  fixed: 'success',
  new: 'error',
  remaining: 'warning',
  untested: 'neutral',
};

function Differences({ differences }: { differences: Difference[] }) {
  return (
    <ul className="differences code">
      {differences.map(({ path, before, after }) => (
        <li key={path}>
          {path && <span>{path}</span>}
          {before !== undefined && <del data-tone="error">− {before}</del>}
          {after !== undefined && <ins data-tone="success">+ {after}</ins>}
        </li>
      ))}
    </ul>
  );
}

function Change({ tone, label, children }: { tone: Tone; label: string; children: ReactNode }) {
  return (
    <li className="change">
      <Badge tone={tone}>{label}</Badge>
      <div>{children}</div>
    </li>
  );
}

function Changes({ title, note, children }: { title: string; note?: string; children: ReactNode[] }) {
  if (children.length === 0 && note === undefined) return null;
  return (
    <Section title={title}>
      {children.length > 0 && <ul className="stack">{children.slice(0, MAX_SHOWN)}</ul>}
      {children.length > MAX_SHOWN && <p className="muted">And {formatCount(children.length - MAX_SHOWN)} more.</p>}
      {note && <p className="muted">{note}</p>}
    </Section>
  );
}

function Latency({ latency }: Pick<Comparison, 'latency'>) {
  return (
    <Section title="Mean latency">
      <table>
        <thead>
          <tr>
            <th>Request</th>
            <th className="number">Before</th>
            <th className="number">Now</th>
          </tr>
        </thead>
        <tbody>
          {latency.map(({ name, beforeUs, afterUs, trend }) => (
            <tr key={name}>
              <td>
                <code>{name}</code> {trend && <Badge tone={trend === 'faster' ? 'success' : 'warning'}>{trend}</Badge>}
              </td>
              <td className="number">{formatDuration(beforeUs)}</td>
              <td className="number">{formatDuration(afterUs)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

export function ComparisonDetails({ comparison, onLeave }: { comparison: Comparison; onLeave: () => void }) {
  const { selectRow } = useCapture();
  const { findings, session, lists, replies, latency } = comparison;
  const entriesOf = (change: keyof FindingChanges) =>
    change === 'untested' ? findings.untested : findings[change].map((finding) => ({ finding, reason: undefined }));
  const show = (row: number) => {
    selectRow(row);
    onLeave();
  };
  const compared = `${plural(replies.compared, 'request')} in both captures. ${replies.isPartial ? PARTIAL_NOTE : ''}`;
  return (
    <>
      <Changes title="Findings">
        {FINDING_CHANGES.flatMap(([change, label]) =>
          entriesOf(change).map(({ finding, reason }) => (
            <Change key={finding.id} tone={CHANGE_TONES[change]} label={label}>
              <Prose text={finding.message} />
              {reason && (
                <p className="muted">
                  <Prose text={reason} />
                </p>
              )}
            </Change>
          )),
        )}
      </Changes>
      {session.length > 0 && (
        <Section title="Handshake">
          <Differences differences={session} />
        </Section>
      )}
      <Changes title="Tools, resources and prompts">
        {lists.map(({ list, name, change, differences }) => (
          <Change key={`${list} ${name}`} tone={change === 'removed' ? 'warning' : 'info'} label={change}>
            {LIST_NOUNS[list]} <code>{name}</code>
            <Differences differences={differences} />
          </Change>
        ))}
      </Changes>
      <Changes title="Replies" note={replies.changed.length > 0 ? compared : `The same for the ${compared}`}>
        {replies.changed.map(({ name, row, count, before, after, differences }) => (
          <Change key={row} tone="info" label="changed">
            <button type="button" className="change-link code" onClick={() => show(row)}>
              {name}
            </button>
            {count > 1 && `, ${formatCount(count)} times`}
            {before !== after && `: was ${REPLY_STATES[before]}, now ${REPLY_STATES[after]}`}
            <Differences differences={differences} />
          </Change>
        ))}
      </Changes>
      {latency.length > 0 && <Latency latency={latency} />}
    </>
  );
}
