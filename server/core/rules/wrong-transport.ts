import { clientReactions } from '../advice/clients.ts';
import { guessLanguage } from '../advice/guess-language.ts';
import { SPEC } from '../advice/spec.ts';
import { wholeLine } from '../framing/line.ts';
import { awaitedRequest, hasAnsweredExperiment, hasWaited } from '../protocol/silence.ts';
import type { Facts, Rule } from '../report/rule.ts';
import { quote, sentences, withoutEscapes } from '../report/wording.ts';

const PATIENCE_MS = 5000;
const SEARCHED_CHARACTERS = 300;
const ADDRESS = String.raw`(?:https?:\/\/(?:localhost|[\d[*+]|[\w.-]*:\d)|\bport\b\D{0,6}\d{2,5}|(?:localhost|\d\.\d{1,3}|\]| ):\d{4,5}\b|ポート)`;
const SERVING = String.raw`(?:\b(?:listen(?:ing|s)?|running|serving|start(?:ed|ing)|ready|available|bound|server (?:on|at)|endpoint|sse|streamable)\b|起動|待[ち機受]|リッスン)`;
const LISTENS = new RegExp(
  `${SERVING}.*${ADDRESS}|${ADDRESS}.*${SERVING}|transport\\W+(?:streamable.?http|sse|http)\\b`,
  'i',
);
/** A stdio server may well have one of these beside it, or be the client of an upstream service. */
const SIDE_CHANNEL =
  /dashboard|metrics|health|callback|oauth|debugger|inspector|devtools|(?<![\w-])proxy|(?:version|update).*available/i;
const UPSTREAM = /\b(?:api|base) (?:endpoint|url)|using endpoint|connect(?:ing|ed) to|waiting for/i;
const MCP_ENDPOINT = /:\d+\/(?:mcp|sse)\b|MCP Inspector/;
const USES_STDIO = /\b(?:on|over|via|using|with|transport\W*) ?\W?stdio\b|\bstdio (?:mode|transport|server)/i;
const IS_HINT = /--|\bset \w+=|\bfor stdio/i;

const servesMcp = (text: string): boolean =>
  LISTENS.test(text) && !UPSTREAM.test(text) && (MCP_ENDPOINT.test(text) || !SIDE_CHANNEL.test(text));

const STDIO_CODE: Record<string, string> = {
  Python: 'In the code: `mcp.run(transport="stdio")`.',
  JavaScript: 'In the code: `server.connect(new StdioServerTransport())`.',
};

function fixFor(said: string, facts: Facts): string {
  if (said.includes('MCP Inspector'))
    return 'This command starts MCP Inspector. Launch the server itself: `mcp run` in place of `mcp dev`, or the command that follows the inspector’s name.';
  return sentences(
    'Start it in stdio mode, often with `--transport stdio` or `--stdio`.',
    STDIO_CODE[guessLanguage(facts)?.name ?? ''],
    'Or run it yourself, and give the host its URL in place of a command.',
  );
}

export const wrongTransport: Rule = {
  id: 'wrong-transport',
  severity: 'error',
  stage: 'Process',
  explanation: {
    symptom: 'The handshake times out, while the log says that the server is listening on a port.',
    cause: 'The server started in HTTP or SSE mode, and does not read stdin.',
    fix: 'Start it in stdio mode, or give the host its URL in place of a command.',
    spec: SPEC.stdio,
  },
  create: (facts) => ({
    conclude({ silenceCause }) {
      const exchange = awaitedRequest(facts);
      if (!exchange || facts.exchanges.firstAnswered || hasAnsweredExperiment(facts)) return [];
      if (silenceCause || !hasWaited(facts, exchange, PATIENCE_MS)) return [];
      const lines = facts.output
        .lines()
        .map((line) => ({ line, text: withoutEscapes(line.text.slice(0, SEARCHED_CHARACTERS)) }));
      const listening = lines.findLast(({ text }) => servesMcp(text));
      if (!listening || lines.some(({ text }) => USES_STDIO.test(text) && !IS_HINT.test(text))) return [];
      return [
        {
          at: wholeLine(listening.line),
          message: `The server never answers on stdio, and says that it serves HTTP: ${quote(listening.text.trim(), 160)}.`,
          fix: fixFor(listening.text, facts),
          clients: clientReactions('no-reply'),
          explainsSilence: true,
        },
      ];
    },
  }),
};
