import type { Stream } from '../capture/format.ts';
import type { Fault, FaultKind } from '../framing/frame.ts';
import { placeOf } from '../framing/line.ts';
import type { Exchange } from '../protocol/exchange.ts';
import type { Marks } from '../timeline/marks.ts';

const MAX_SAMPLES = 40;
const MAX_SAMPLED_CHARACTERS = 1 << 20;

export interface Sample {
  fault: Fault;
  /** The client's request that was open at the time. */
  during: Exchange | undefined;
}

/** All faults of one kind on one stream, which are one finding. */
export interface FaultGroup {
  first: Fault;
  count: number;
  /** The first few, for wording. */
  samples: Sample[];
}

/** The id of the finding for a rule on a stream. The server's faults have the plain one. */
export function findingId(rule: string, stream: Stream | undefined): string {
  return stream === 'stdin' ? `${rule}:stdin` : rule;
}

function include(group: FaultGroup | undefined, sample: Sample): FaultGroup {
  const { fault } = sample;
  const grown = group ?? { first: fault, count: 0, samples: [] };
  if (!fault.isContinuation) grown.count += 1;
  if (fault.line.offset < grown.first.line.offset) grown.first = fault;
  const hasRoom = grown.samples.length < MAX_SAMPLES && fault.line.length < MAX_SAMPLED_CHARACTERS;
  if (hasRoom || grown.samples.length === 0) grown.samples.push(sample);
  return grown;
}

/** Groups the faults on stdin and stdout, and marks each. */
export class FaultLog {
  readonly #groups = new Map<string, FaultGroup>();
  readonly #marks: Marks;
  readonly #provisional: () => Sample[];

  constructor(marks: Marks, provisional: () => Sample[]) {
    this.#marks = marks;
    this.#provisional = provisional;
  }

  add(fault: Fault, during: Exchange | undefined): void {
    const id = findingId(fault.kind, fault.line.stream);
    this.#groups.set(id, include(this.#groups.get(id), { fault, during }));
    this.#marks.add(placeOf(fault), id);
  }

  /** As things stand, with the faults that more bytes could still change. */
  group(kind: FaultKind, stream: Stream): FaultGroup | undefined {
    const settled = this.#groups.get(findingId(kind, stream));
    let group = settled && { ...settled, samples: [...settled.samples] };
    for (const sample of this.#provisional()) {
      if (sample.fault.kind === kind && sample.fault.line.stream === stream) group = include(group, sample);
    }
    return group;
  }
}
