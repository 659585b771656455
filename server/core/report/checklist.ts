import type { MethodStats } from '../protocol/latencies.ts';
import { isHandshakeMethod } from '../protocol/methods.ts';
import { type ChecklistStep, type Finding, type Stage, STAGES } from './finding.ts';
import type { Facts, Rule } from './rule.ts';

function stageOfMethod(method: string | undefined): Stage {
  if (method === undefined || isHandshakeMethod(method)) return 'Handshake';
  return method.endsWith('/list') ? 'Lists' : 'Tool call';
}

function progressOf(stage: Stage, { lifetime, traffic, session }: Facts, stats: MethodStats[]): ChecklistStep['state'] {
  const notYet = lifetime.isOver ? 'untried' : 'pending';
  if (stage === 'Launch' || stage === 'Process') return lifetime.spawnFailure ? 'untried' : 'passed';
  if (stage === 'Clean stdout' || stage === 'Framing') return traffic.sizeOf('stdout') > 0 ? 'passed' : notYet;
  if (stage === 'Handshake' && session.revision !== undefined) return 'passed';
  const tried = stats.filter(
    ({ method }) => stageOfMethod(method) === stage && (stage !== 'Tool call' || method === 'tools/call'),
  );
  if (tried.length === 0) return 'untried';
  if (!lifetime.isOver && tried.some(({ replies }) => replies === 0)) return 'pending';
  return tried.some(({ replies }) => replies > 0) ? 'passed' : notYet;
}

/** The causes in the order in which one rules them out. A recovered reply lets the steps after a fault pass. */
export function checklistOf(
  findings: Finding[],
  rules: readonly Rule[],
  facts: Facts,
  stats: MethodStats[],
): ChecklistStep[] {
  const stageOf = (finding: Finding): Stage =>
    rules.find(({ id }) => id === finding.rule)?.stage ?? stageOfMethod(finding.method);
  // A lost reply is recovered, so its request does not fail a step.
  const faults = findings.filter(
    (finding) =>
      finding.severity !== 'info' && (finding.causedBy === undefined || finding.rule !== 'unanswered-request'),
  );
  return STAGES.map((stage) => {
    const own = faults.filter((finding) => stageOf(finding) === stage);
    const worst = own.find(({ severity }) => severity === 'error') ?? own[0];
    if (!worst) return { stage, state: progressOf(stage, facts, stats) };
    return { stage, state: worst.severity === 'error' ? 'failed' : 'warned', finding: worst.id };
  });
}
