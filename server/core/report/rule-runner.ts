import { type Line, placeOf } from '../framing/line.ts';
import type { Message } from '../protocol/message.ts';
import { idValue } from '../protocol/request-id.ts';
import type { Marks } from '../timeline/marks.ts';
import { findingId } from './fault-log.ts';
import type { Finding } from './finding.ts';
import type { Draft, Evidence, Facts, Rule, RuleListeners } from './rule.ts';
import { excerptOf } from './wording.ts';

interface ActiveRule {
  rule: Rule;
  listeners: RuleListeners;
  reported: Map<string, Draft & { count: number }>;
}

type Location = Pick<Finding, 'stream' | 'line' | 'offset' | 'length' | 'excerpt' | 'row' | 'timeUs'>;

function locate(at: Evidence): Location {
  if ('t' in at) return { row: at.row, timeUs: at.t };
  const { stream, line, offset, length, row, timeUs } = 'start' in at ? placeOf(at) : at;
  return { stream, line, offset, length, excerpt: 'start' in at ? excerptOf(at) : undefined, row, timeUs };
}

const keyed = (id: string, key: string | undefined): string => (key === undefined ? id : `${id}:${key}`);

function toFinding(rule: Rule, draft: Draft): Finding {
  const location = locate(draft.at);
  return {
    id: keyed(draft.key === undefined ? findingId(rule.id, location.stream) : rule.id, draft.key),
    rule: rule.id,
    severity: draft.severity ?? rule.severity,
    message: draft.message,
    fix: draft.fix,
    ...location,
    count: draft.count ?? 1,
    method: draft.exchange?.method,
    requestId: draft.exchange && idValue(draft.exchange.id),
    causedBy: draft.causedBy,
    isBlocking: draft.isBlocking ?? draft.explainsSilence ?? false,
    clients: draft.clients,
  };
}

/** Feeds the rules, and collects what they find. */
export class RuleRunner {
  readonly #active: ActiveRule[];
  readonly #onMessage: ((message: Message) => void)[];
  readonly #onLine: ((line: Line) => void)[];
  readonly #onOutput: ((line: Line) => void)[];

  constructor(rules: readonly Rule[], facts: Facts, marks: Marks) {
    this.#active = rules.map((rule) => {
      const reported: ActiveRule['reported'] = new Map();
      const listeners = rule.create({
        ...facts,
        report(at, describe, key) {
          const id = key === undefined ? findingId(rule.id, at.line.stream) : keyed(rule.id, key);
          const draft = reported.get(id) ?? { at, key, ...describe(), count: 0 };
          reported.set(id, draft);
          draft.count += 1;
          marks.add(placeOf(at), id);
        },
      });
      return { rule, listeners, reported };
    });
    this.#onMessage = this.#active.flatMap(({ listeners }) => listeners.message ?? []);
    this.#onLine = this.#active.flatMap(({ listeners }) => listeners.line ?? []);
    this.#onOutput = this.#active.flatMap(({ listeners }) => listeners.output ?? []);
  }

  message(message: Message): void {
    for (const listener of this.#onMessage) listener(message);
  }

  line(line: Line): void {
    for (const listener of this.#onLine) listener(line);
  }

  output(line: Line): void {
    for (const listener of this.#onOutput) listener(line);
  }

  conclude(): Finding[] {
    const findings = new Map<string, Finding>();
    let silenceCause: string | undefined;
    for (const { rule, listeners, reported } of this.#active) {
      const concluded = listeners.conclude?.({ has: (id) => findings.has(id), silenceCause }) ?? [];
      for (const draft of [...reported.values(), ...concluded]) {
        const finding = toFinding(rule, draft);
        if (!findings.has(finding.id)) findings.set(finding.id, finding);
        if (draft.explainsSilence) silenceCause ??= draft.causedBy ?? finding.id;
      }
    }
    return [...findings.values()];
  }
}
