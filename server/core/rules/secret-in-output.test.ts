import { expect, test } from 'vitest';
import { shapedSecrets } from '../redaction/testing/fake-secrets.ts';
import { greeted, json, opened } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const { openai, github } = shapedSecrets();

test('no finding repeats the secret', () => {
  const report = greeted().stdout(`key ${openai}\n`).stderr(`Error: ${github} was refused`).exit(1).report();
  expect(report.findings.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(['crashed', 'stray-text', 'secret-in-output']),
  );
  for (const secret of [openai, github]) expect(json(report)).not.toContain(secret.slice(-12));
});

testRule('secret-in-output', {
  finds: {
    'a key in a log': [opened().stderr(`key: ${openai}\n`), { severity: 'warning', marked: openai }],
    'a key with no newline': [opened().stderr(github)],
  },
  allows: {
    'masks, counts and hashes': opened().stderr(
      'API key: sk-****abcd\ntoken count: 12345\ncommit 3f9a1c2b4d5e6f708192a3b4c5d6e7f801234567\n',
    ),
  },
});
