import type { Fault, FaultKind } from '../framing/frame.ts';
import type { Exchange } from '../protocol/exchange.ts';
import { isHandshakeMethod } from '../protocol/methods.ts';
import { MESSAGE_STREAMS } from '../traffic.ts';
import type { FaultGroup, Sample } from './fault-log.ts';
import type { Conclusions, Draft, Facts, RuleListeners, Wording } from './rule.ts';
import { listed, nameOf, sentences } from './wording.ts';

const MAX_NAMED_CALLS = 3;
const NEARBY_LINES = 2;

type Describe = (group: FaultGroup, earlier: Conclusions) => (Wording & Partial<Draft>) | undefined;

/** Rewords a finding about stdin, where the fault is the client's and what clients do is beside the point. */
export function blameClient<T extends Wording>(wording: T, fix: string): T {
  const message = sentences(wording.message, 'The client wrote this, so the server is not at fault.');
  return { ...wording, message, fix, clients: undefined };
}

/** Who has to read a fault's line. */
export const readersOf = ({ line }: Fault): string => (line.stream === 'stdin' ? 'servers' : 'clients');

/** The listeners of a rule that words one kind of framing fault. `describe` speaks of the server. */
export function wordFaults(
  facts: Facts,
  kind: FaultKind,
  clientFix: string,
  describe: Describe,
): Required<Pick<RuleListeners, 'conclude'>> {
  return {
    conclude: (earlier) =>
      MESSAGE_STREAMS.flatMap((stream) => {
        const group = facts.faults.group(kind, stream);
        const wording = group && describe(group, earlier);
        if (!group || !wording) return [];
        const draft = { at: group.first, count: group.count, exchange: victimOf(facts, group.first), ...wording };
        return [stream === 'stdin' ? blameClient(draft, clientFix) : draft];
      }),
  };
}

/** The exchange whose request or reply lies on a fault's line and could not be read. */
export function victimOf({ waiting }: Facts, { line }: Fault): Exchange | undefined {
  for (const exchange of waiting.unresolved()) {
    if (exchange.request.row === line.row || exchange.reply?.place.row === line.row) return exchange;
  }
  return undefined;
}

/** "the reply to `initialize`", or "a message" when it answers nothing. */
export function damagedMessage(facts: Facts, fault: Fault): string {
  const victim = victimOf(facts, fault);
  if (!victim) return 'a message';
  return victim.request.row === fault.line.row ? `the request ${nameOf(victim)}` : `the reply to ${nameOf(victim)}`;
}

/** Whether a request that was open at one of these faults is open still, so that the fault was probably its reply. */
export function leftRequestOpen({ samples }: FaultGroup): boolean {
  return samples.some(({ fault, during }) => fault.line.stream === 'stdout' && during && !during.reply);
}

/** The first of these faults that stands where a reply should, and looks like one. No other reply has come. */
export function standIn({ samples }: FaultGroup, { waiting }: Facts, looksLikeReply: RegExp): Sample | undefined {
  return samples.find(({ fault: { line }, during }) => {
    const isOverdue = during !== undefined && !during.reply && waiting.stateOf(during) !== 'pending';
    return isOverdue && line.stream === 'stdout' && looksLikeReply.test(line.text);
  });
}

/** " at start-up and during `tools/call get_forecast`". */
export function duringCalls({ samples }: FaultGroup): string {
  const moments = new Set(
    samples.flatMap(({ during }) =>
      !during ? [] : isHandshakeMethod(during.method) ? 'at start-up' : `during ${nameOf(during)}`,
    ),
  );
  return moments.size === 0 ? '' : ` ${listed([...moments].slice(0, MAX_NAMED_CALLS))}`;
}

/** The first of `kinds` that has a fault within a line or two of this one, which makes them one piece of output. */
export function neighbouringKind({ faults }: Facts, { line }: Fault, kinds: FaultKind[]): FaultKind | undefined {
  const isNear = ({ fault }: Sample): boolean => Math.abs(fault.line.line - line.line) <= NEARBY_LINES;
  return kinds.find((kind) => {
    const group = faults.group(kind, line.stream);
    // Past the samples there is so much of it that it must be near.
    return group && (group.count > group.samples.length || group.samples.some(isNear));
  });
}
