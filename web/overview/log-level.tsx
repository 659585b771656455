import { LOG_LEVEL, LOG_LEVELS } from '../../server/core/wire/overview.ts';
import { api } from '../api/api.ts';
import { useCapture, useFeature } from '../capture/capture-context.ts';
import { Prose } from '../ui/prose.tsx';
import { useAction } from '../ui/use-action.ts';

const HOW = {
  legacy: 'Sent as `logging/setLevel`.',
  modern: 'Sent with each later request; none arrives without it.',
};

export function LogLevel() {
  const { path, state } = useCapture();
  const asked = useFeature<string>(LOG_LEVEL);
  const ask = useAction((level: string) => api.put(`${path}/log-level`, { level }));
  const { era = 'legacy', serverCapabilities } = state.session;
  if (!serverCapabilities?.['logging']) {
    return (
      <Prose text="The server does not declare `logging`, so no log notification will arrive. Its logs are on stderr." />
    );
  }
  if (!state.run?.isStdinOpen)
    return <span>Declared. Log notifications show in the stdout lane, with their level.</span>;
  return (
    <div className="cluster">
      <select aria-label="Log level" value={asked ?? ''} onChange={({ target }) => ask.run(target.value)}>
        <option value="" disabled>
          Ask for a level…
        </option>
        {LOG_LEVELS.map((level) => (
          <option key={level}>{level}</option>
        ))}
      </select>
      <span className="muted">
        <Prose text={HOW[era]} />
      </span>
    </div>
  );
}
