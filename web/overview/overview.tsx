import { useCapture } from '../capture/capture-context.ts';
import { HandshakeTrials } from '../experiments/handshake-trials.tsx';
import { Section } from '../ui/section.tsx';
import { RequestStats } from './request-stats.tsx';
import { RequestTimeline } from './request-timeline.tsx';
import { SessionFacts } from './session-facts.tsx';
import './overview.css';

export function Overview() {
  const { state, isReadOnly } = useCapture();
  const hasRequests = state.stats.length > 0;
  const isPlainJsonRpc = hasRequests && !state.session.isMcp;
  return (
    <div className="overview">
      <div className="stack">
        <Section title="Session">
          {isPlainJsonRpc ? (
            <p>Plain JSON-RPC. No MCP handshake was sent, so no MCP rule applies.</p>
          ) : (
            <SessionFacts />
          )}
        </Section>
        {!isReadOnly && !isPlainJsonRpc && <HandshakeTrials />}
      </div>
      <div className="stack">
        <Section title="Requests">{hasRequests ? <RequestStats /> : <p className="muted">None was sent.</p>}</Section>
        {hasRequests && <RequestTimeline />}
      </div>
    </div>
  );
}
