import { useState } from 'react';
import { exchangeName } from '../../server/core/protocol/exchange.ts';
import { formatCount } from '../../server/core/text/count.ts';
import { visible } from '../../server/core/text/visible.ts';
import { useCapture } from '../capture/capture-context.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { formatDuration } from '../ui/quantities.ts';

const FIRST_SHOWN = 12;

/** Each method and tool, with the one that took the most time first. */
export function RequestStats() {
  const { stats } = useCapture().state;
  const [showsAll, setShowsAll] = useState(false);
  const shown = stats.toSorted((a, b) => b.totalUs - a.totalUs).slice(0, showsAll ? undefined : FIRST_SHOWN);
  return (
    <>
      <table className="request-stats">
        <thead>
          <tr>
            <th>Method or tool</th>
            {['Count', 'Errors', 'No reply', 'Mean', 'Slowest'].map((title) => (
              <th key={title} className="number">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ requests, replies, errors, totalUs, maxUs, ...exchange }) => {
            const name = visible(exchangeName(exchange));
            return (
              <tr key={name}>
                <td className="code truncate" title={name}>
                  {name}
                </td>
                <td className="number">{formatCount(requests)}</td>
                <td className="number">{errors > 0 ? <Badge tone="error">{formatCount(errors)}</Badge> : 0}</td>
                <td className="number">{formatCount(requests - replies)}</td>
                <td className="number">{replies > 0 ? formatDuration(totalUs / replies) : '–'}</td>
                <td className="number">{replies > 0 ? formatDuration(maxUs) : '–'}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {stats.length > FIRST_SHOWN && (
        <div>
          <Button onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `Show all ${formatCount(stats.length)}`}
          </Button>
        </div>
      )}
    </>
  );
}
