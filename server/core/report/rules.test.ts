import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FORGOTTEN_STEPS, OTHER_WAYS_TO_LOG } from '../advice/logging.ts';
import { STAGES } from './finding.ts';
import type { Rule } from './rule.ts';
import { RULES } from './rules.ts';

const INTRODUCTION = `# Rules

Each finding names one of these rules. The inspector shows the same text beside a finding, offline.

The **verdict** is the root cause that best explains the run. A cause that destroyed or prevented an answer comes
first, then errors before warnings, then the earliest. Repeats of one cause are one finding, and what follows from it
names it in \`causedBy\`.

The stream and JSON-RPC rules apply in both directions, and say whose fault it is. The MCP rules stay silent on plain
JSON-RPC, such as LSP.

These are healthy: anything on stderr, CRLF, split reads, id 0, replies out of order, a counter-offer of a version,
\`isError: true\`, a refused \`server/discover\` followed by \`initialize\`, and a request that is cancelled, reports
progress, waits for a person or is a subscription.

${OTHER_WAYS_TO_LOG} ${FORGOTTEN_STEPS}`;

function section({ id, severity, explanation: { symptom, cause, fix, spec } }: Rule): string {
  return `### ${id}\n\n- **Severity:** ${severity} ([specification](${spec}))\n- **Symptom:** ${symptom}\n- **Cause:** ${cause}\n- **Fix:** ${fix}`;
}

test('every rule has its file, its test and its place in the list', () => {
  const files = readdirSync(new URL('../rules', import.meta.url));
  expect(files.toSorted()).toEqual(RULES.flatMap(({ id }) => [`${id}.ts`, `${id}.test.ts`]).toSorted());
});

test.each(RULES)('$id has a symptom, a cause, a fix and a link', ({ explanation: { spec, ...words } }) => {
  expect(spec).toMatch(/^https:\/\//);
  for (const sentence of Object.values(words)) expect(sentence).toMatch(/^\S.{10,}\.$/);
});

test('the manual explains every rule (`npm run test:unit -- --update` rewrites it)', async () => {
  const chapters = [...STAGES, undefined].flatMap((stage) => {
    const rules = RULES.filter((rule) => rule.stage === stage).toSorted((a, b) => a.id.localeCompare(b.id));
    return rules.length === 0 ? [] : [`## ${stage ?? 'Any request'}`, ...rules.map(section)];
  });
  await expect(`${[INTRODUCTION, ...chapters].join('\n\n')}\n`).toMatchFileSnapshot('../../../docs/rules.md');
});
