import { FORGOTTEN_STEPS, OTHER_WAYS_TO_LOG } from '../../server/core/advice/logging.ts';
import { useCapture } from '../capture/capture-context.ts';
import { Prose } from '../ui/prose.tsx';
import './rule-explanation.css';

/** A rule's page of the manual, which is part of this page and so needs no network. */
export function RuleExplanation({ id }: { id: string }) {
  const rule = useCapture().state.rules.find((known) => known.id === id);
  if (!rule) return null;
  const { symptom, cause, fix, spec } = rule.explanation;
  const isPollution = rule.stage === 'Clean stdout';
  const parts = {
    Symptom: symptom,
    Cause: cause,
    Fix: fix,
    ...(isPollution && { 'Other ways to log': OTHER_WAYS_TO_LOG }),
    ...((isPollution || rule.stage === 'Framing') && { Afterwards: FORGOTTEN_STEPS }),
  };
  return (
    <section aria-label={`About ${id}`}>
      <h3>About {id}</h3>
      <dl className="rule-explanation">
        {Object.entries(parts).map(([name, text]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <Prose text={text} />
            </dd>
          </div>
        ))}
        <div>
          <dt>Reference</dt>
          <dd>
            <a href={spec} target="_blank" rel="noreferrer">
              {spec}
            </a>
          </dd>
        </div>
      </dl>
    </section>
  );
}
