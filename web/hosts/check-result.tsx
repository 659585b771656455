import { captureHash } from '../../server/core/wire/address.ts';
import { Notice } from '../ui/notice.tsx';
import { Prose } from '../ui/prose.tsx';
import type { CheckProgress } from './use-server-checks.ts';

export function CheckResult({ check }: { check: CheckProgress }) {
  switch (check.state) {
    case 'waiting':
    case 'running':
      return <Notice tone="neutral">{check.state === 'waiting' ? 'Waiting for its turn…' : 'Checking…'}</Notice>;
    case 'skipped':
    case 'failed':
      return (
        <Notice tone={check.state === 'failed' ? 'error' : 'neutral'}>
          <Prose text={check.reason} />
        </Notice>
      );
    case 'done':
      return (
        <Notice tone={check.verdict?.severity ?? 'success'}>
          <Prose text={check.verdict?.message ?? 'It connects.'} />{' '}
          <a href={captureHash(check.capture)}>Open the capture</a>
        </Notice>
      );
  }
}
