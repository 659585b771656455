import type { ReactNode } from 'react';
import { LIST_NOUNS } from '../../server/core/compare/summary.ts';
import { LISTS } from '../../server/core/protocol/methods.ts';
import type { Identity } from '../../server/core/protocol/session.ts';
import { listed, plural } from '../../server/core/report/wording.ts';
import { asObject, type JsonObject } from '../../server/core/text/json.ts';
import { visible } from '../../server/core/text/visible.ts';
import { useCapture } from '../capture/capture-context.ts';
import { Badge } from '../ui/badge.tsx';
import { Prose } from '../ui/prose.tsx';
import { LogLevel } from './log-level.tsx';

const MAX_CAPABILITIES = 40;
const MAX_BADGE_CHARACTERS = 60;
const ERAS = { legacy: 'legacy era, opened by `initialize`', modern: 'modern era, with no `initialize`' };

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

function Side({ identity, capabilities }: { identity: Identity | undefined; capabilities: JsonObject | undefined }) {
  if (!identity && !capabilities) return <span className="muted">has not said who it is</span>;
  const declared = Object.entries(capabilities ?? {}).slice(0, MAX_CAPABILITIES);
  return (
    <div className="cluster">
      {identity && <span>{visible(`${identity.name} ${identity.version}`)}</span>}
      {declared.map(([name, value]) => {
        const options = Object.entries(asObject(value) ?? {}).flatMap(([option, isOn]) => (isOn ? [option] : []));
        return (
          <Badge key={name}>
            {visible(options.length > 0 ? `${name}: ${options.join(', ')}` : name).slice(0, MAX_BADGE_CHARACTERS)}
          </Badge>
        );
      })}
      {capabilities && declared.length === 0 && <span className="muted">declares no capability</span>}
    </div>
  );
}

export function SessionFacts() {
  const { session, lists } = useCapture().state;
  const { era, revision, instructions } = session;
  const offers = LISTS.flatMap(({ key }) => (lists[key] ? [plural(lists[key].length, LIST_NOUNS[key])] : []));
  return (
    <dl className="session-facts">
      <Fact name="Protocol">
        {era && revision ? (
          <Prose text={`MCP ${visible(revision)}: the ${ERAS[era]}`} />
        ) : (
          <span className="muted">not agreed</span>
        )}
      </Fact>
      <Fact name="Server">
        <Side identity={session.server} capabilities={session.serverCapabilities} />
      </Fact>
      <Fact name="Client">
        <Side identity={session.client} capabilities={session.clientCapabilities} />
      </Fact>
      {offers.length > 0 && <Fact name="Offers">{listed(offers)}</Fact>}
      {session.serverCapabilities && (
        <Fact name="Logging">
          <LogLevel />
        </Fact>
      )}
      {instructions && (
        <Fact name="Instructions">
          <details>
            <summary>{plural(instructions.length, 'character')}</summary>
            <p>{instructions.split(/\r?\n/).map(visible).join('\n')}</p>
          </details>
        </Fact>
      )}
    </dl>
  );
}
