import { Notice } from '../ui/notice.tsx';
import { Prose } from '../ui/prose.tsx';

/** What is wrong with a config or an entry, as far as reading it can tell. */
export function Remarks({ problem, warnings }: { problem?: string; warnings: string[] }) {
  return (
    <>
      {problem !== undefined && (
        <Notice tone="error">
          <Prose text={problem} />
        </Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          <Prose text={warning} />
        </Notice>
      ))}
    </>
  );
}
