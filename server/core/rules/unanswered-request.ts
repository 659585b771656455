import { clientReactions } from '../advice/clients.ts';
import { findStallCause } from '../advice/crash-causes.ts';
import { launchWords, programName } from '../advice/launch-words.ts';
import { SPEC } from '../advice/spec.ts';
import type { Damage } from '../framing/frame.ts';
import type { Exchange } from '../protocol/exchange.ts';
import { isHandshakeMethod } from '../protocol/methods.ts';
import { awaitedRequest } from '../protocol/silence.ts';
import { findingId } from '../report/fault-log.ts';
import type { Conclusions, Draft, Facts, Rule, Wording } from '../report/rule.ts';
import { duration, nameOf, plural, quote, sentences } from '../report/wording.ts';

/** Requests of further methods join the last finding. */
const MAX_FINDINGS = 20;
const READS_A_SCRIPT = /^(?:node|python[\d.]*|ruby|php|perl)$/;
const WAITS_FOR_DEBUGGER = /^--inspect-(?:brk|wait)|jdwp.*suspend=y|^--wait-for-client$/;
const DOWNLOADS = /^(?:Unable to find image |Downloading |go: downloading )|Pulling from |will be installed/;

function findingFor(damage: Damage | undefined, stream: 'stdin' | 'stdout', earlier: Conclusions): string | undefined {
  return damage && [findingId(damage, stream), damage, findingId(damage, 'stdin')].find((id) => earlier.has(id));
}

function causeOf({ asker, reply, requestFate, sawStrayReply }: Exchange, earlier: Conclusions): string | undefined {
  const [requests, replies] = asker === 'client' ? (['stdin', 'stdout'] as const) : (['stdout', 'stdin'] as const);
  if (reply) return findingFor(reply.fate.damage, replies, earlier);
  const stray = sawStrayReply ? findingId('unexpected-response', replies) : undefined;
  return findingFor(requestFate.damage, requests, earlier) ?? earlier.silenceCause ?? stray;
}

function isUnanswered(exchange: Exchange, { waiting, lifetime }: Facts, earlier: Conclusions): boolean {
  const state = waiting.stateOf(exchange);
  if (state === 'lost') return true;
  if (exchange.method === 'server/discover' && earlier.has('probe-mishandled')) return false;
  if (lifetime.gapUs !== undefined) return waiting.hasTimedOut(exchange);
  const wasCutOff = state === 'cancelled' && earlier.silenceCause !== undefined && !waiting.isExcused(exchange);
  return state === 'unanswered' || wasCutOff;
}

function fixForSilence(exchange: Exchange, { header, exchanges, output }: Facts): string {
  if (exchange.asker === 'server')
    return 'Make the client answer every request, with the error -32601 for a method that it lacks.';
  if (header.args.length === 0 && READS_A_SCRIPT.test(programName(header.command))) {
    return `${quote(header.command)} was given no script, so it is reading one from stdin. Add the server’s file to \`args\`.`;
  }
  if (!exchanges.firstAnswered) {
    const flag = launchWords(header).find((word) => WAITS_FOR_DEBUGGER.test(word));
    if (flag !== undefined) return `${quote(flag)} makes it wait for a debugger. Attach one, or remove that flag.`;
    if (output.lines().some(({ text }) => DOWNLOADS.test(text)))
      return 'It may still be downloading. Run the command once in a terminal, so that a launch finds everything in place.';
    return sentences(
      'Check that the server starts its stdio transport, that nothing blocks before it does, and that nothing else reads its stdin.',
      exchange.id === 0 && 'If it reads messages by hand, check that it does not take the `id` 0 for none.',
    );
  }
  return sentences(
    `Make the handler of ${nameOf(exchange)} reply on every path, with an error if it fails or the method is unknown.`,
    'Look for a promise that never settles, a call with no time-out, or a child process that inherits stdin.',
    'If the work is only slow, send progress notifications.',
  );
}

function describeSilence(exchange: Exchange, count: number, facts: Facts): Wording {
  const { lifetime, traffic } = facts;
  const hasClosedStdout = lifetime
    .events('end')
    .some(({ of, t }) => of === 'stdout' && t < lifetime.waitedUntilUs - 1e6);
  const hasHalfReply = exchange.asker === 'client' && traffic.tail('stdout')?.text.startsWith('{');
  const waitedUs = Math.min(lifetime.waitedUntilUs, facts.waiting.deadlineUs(exchange)) - exchange.sentUs;
  const hasTried = isHandshakeMethod(exchange.method) && lifetime.events('experiment').length > 0;
  const said = exchange === awaitedRequest(facts) ? findStallCause(exchange, facts) : undefined;
  return {
    message: sentences(
      `The ${exchange.asker === 'client' ? 'server' : 'client'} did not answer ${nameOf(exchange)} within ${duration(Math.max(0, waitedUs))}.`,
      count > 1 && `${plural(count, 'request')} are waiting like this.`,
      hasClosedStdout && 'It has closed its stdout.',
      hasHalfReply && 'A message has begun on stdout and has not ended.',
      said && `${said.isFailure ? 'Meanwhile it said' : 'Its last output was'}: ${quote(said.text.trim(), 240)}.`,
      hasTried && 'It stayed silent in follow-up runs too.',
    ),
    fix: sentences(said?.fix, fixForSilence(exchange, facts)),
    clients: exchange.asker === 'client' ? clientReactions('no-reply') : undefined,
  };
}

function describeLoss(exchange: Exchange): Wording {
  return {
    message: exchange.reply
      ? `${nameOf(exchange)} was answered, but not in a form that every ${exchange.asker} can read.`
      : `${nameOf(exchange)} got no reply.`,
    fix: 'Fix the finding that this one follows from.',
  };
}

export const unansweredRequest: Rule = {
  id: 'unanswered-request',
  severity: 'error',
  explanation: {
    symptom: 'The host says `Request timed out`, or waits for ever.',
    cause: 'No readable reply came. Another fault destroyed or prevented it, or the handler never finished.',
    fix: 'Fix the fault that it follows from. Without one, make the handler reply on every path, and report progress during long work.',
    spec: SPEC.jsonRpc,
  },
  create: (facts) => ({
    conclude(earlier) {
      const groups = new Map<string, { exchange: Exchange; causedBy: string | undefined; count: number }>();
      let last;
      for (const exchange of facts.waiting.unresolved()) {
        if (!isUnanswered(exchange, facts, earlier)) continue;
        const causedBy = causeOf(exchange, earlier);
        const key = `${exchange.asker === 'server' ? 'client:' : ''}${exchange.method}${causedBy ? `:${causedBy}` : ''}`;
        last = groups.get(key) ?? (groups.size >= MAX_FINDINGS ? last : undefined);
        if (!last) groups.set(key, (last = { exchange, causedBy, count: 0 }));
        last.count += 1;
      }
      for (const [damage, count] of facts.exchanges.client.moreLost.counts) {
        const group = [...groups.values()].findLast(({ causedBy }) => causedBy === damage);
        if (group) group.count += count;
      }
      return [...groups].map(([key, { exchange, causedBy, count }]): Draft => {
        const wording = causedBy ? describeLoss(exchange) : describeSilence(exchange, count, facts);
        return { at: exchange.request, key, exchange, causedBy, count, isBlocking: true, ...wording };
      });
    },
  }),
};
