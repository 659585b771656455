import { useState } from 'react';
import { plural } from '../../server/core/report/wording.ts';
import { formatCount } from '../../server/core/text/count.ts';
import type { ReplayPreview, ReplayRequest } from '../../server/core/wire/replay.ts';
import { Field } from '../ui/field.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';
import { Notice } from '../ui/notice.tsx';

const MAX_SHOWN = 200;

interface ReplayDialogProps {
  preview: ReplayPreview;
  start: (request: ReplayRequest) => Promise<unknown>;
  onClose: () => void;
}

function Calls({ calls }: Pick<ReplayPreview, 'calls'>) {
  const total = calls.reduce((sum, { count }) => sum + count, 0);
  return (
    <>
      <Notice tone="warning">
        This sends {plural(total, 'request')} again. A tool does its work each time it is called: it may write, send or
        pay once more.
      </Notice>
      <table aria-label="Requests to repeat">
        <thead>
          <tr>
            <th>Request</th>
            <th className="number">Times</th>
          </tr>
        </thead>
        <tbody>
          {calls.slice(0, MAX_SHOWN).map(({ name, count }) => (
            <tr key={name}>
              <td className="code">{name}</td>
              <td className="number">{formatCount(count)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {calls.length > MAX_SHOWN && <p className="muted">And {formatCount(calls.length - MAX_SHOWN)} more.</p>}
    </>
  );
}

/** Asks before tools are called again, and for the values that an export removed. */
export function ReplayDialog({ preview: { calls, blanks }, start, onClose }: ReplayDialogProps) {
  const [typed, setTyped] = useState(new Map<string, string>());
  const [allowsMissing, setAllowsMissing] = useState(false);
  const values = Object.fromEntries([...typed].filter(([, value]) => value !== ''));
  return (
    <FormDialog
      title={calls.length > 0 ? 'Replay every request?' : 'Fill in the removed values'}
      submitLabel="Replay"
      onSubmit={() => start({ values, allowsMissing })}
      onClose={onClose}
    >
      {calls.length > 0 && <Calls calls={calls} />}
      {blanks.length > 0 && (
        <>
          <p>This capture was redacted. The replay needs {plural(blanks.length, 'value')} that the export removed.</p>
          {blanks.slice(0, MAX_SHOWN).map(({ name, where }) => (
            <Field
              key={name}
              label={name}
              required={!allowsMissing}
              hint={where.replaceAll('`', '')}
              value={typed.get(name) ?? ''}
              onChange={({ target }) => setTyped(new Map(typed).set(name, target.value))}
            />
          ))}
          <label className="cluster">
            <input
              type="checkbox"
              checked={allowsMissing}
              onChange={({ target }) => setAllowsMissing(target.checked)}
            />
            Send the placeholder where I give no value
          </label>
        </>
      )}
    </FormDialog>
  );
}
