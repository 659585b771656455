import { clientReactions } from '../advice/clients.ts';
import { SPEC } from '../advice/spec.ts';
import { type Line, wholeLine } from '../framing/line.ts';
import { blameClient } from '../report/fault-rule.ts';
import type { Rule, Wording } from '../report/rule.ts';
import { where } from '../report/wording.ts';

const MIB = 1024 * 1024;
/** Codex has the lowest limit in the modern era, and the TypeScript SDKs before it. */
const MODERN_LIMIT = 8 * MIB;
const LEGACY_LIMIT = 10 * MIB;
const NEXT_LIMIT = 16 * MIB;

function describe(line: Line): Wording {
  const limit =
    line.length > LEGACY_LIMIT ? '10 MiB at which the TypeScript SDKs disconnect' : '8 MiB at which Codex disconnects';
  const wording = {
    message: `${where(line)} is ${(line.length / MIB).toFixed(1)} MiB long, past the ${limit}.`,
    fix: 'Send less at once: paginate, shorten the result, or return a `resource_link` in place of the content.',
    clients:
      line.length > LEGACY_LIMIT
        ? clientReactions(line.length > NEXT_LIMIT ? 'over-16-mib' : 'over-10-mib')
        : undefined,
  };
  return line.stream === 'stdin' ? blameClient(wording, 'Send a path or a URI in place of the content.') : wording;
}

export const oversizedMessage: Rule = {
  id: 'oversized-message',
  severity: 'warning',
  stage: 'Framing',
  explanation: {
    symptom: 'One large result closes the connection, with `ReadBuffer exceeded maximum size`.',
    cause:
      'A line is longer than a real client accepts. The specification sets no limit, but clients do, from 8 MiB up.',
    fix: 'Paginate, shorten the result, or return a link to a resource.',
    spec: SPEC.stdio,
  },
  create({ session, lifetime, traffic, report }) {
    const isOversized = (line: Line): boolean =>
      line.length > (session.era === 'modern' ? MODERN_LIMIT : LEGACY_LIMIT) &&
      line.stream !== 'stderr' &&
      session.isMcp;
    return {
      line(line) {
        if (isOversized(line)) report(wholeLine(line), () => describe(line));
      },
      conclude() {
        const tail = lifetime.isOver ? traffic.tail('stdout') : undefined;
        return tail && isOversized(tail) ? [{ at: wholeLine(tail), ...describe(tail) }] : [];
      },
    };
  },
};
