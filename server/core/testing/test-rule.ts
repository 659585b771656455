import { describe, expect, test } from 'vitest';
import type { Story } from './story.ts';

interface Expected {
  /** The exact bytes that the finding covers. */
  marked?: string;
  /** Found in the message or the fix. */
  says?: string | string[];
  /** The method of a request that the fault cost. */
  cost?: string;
  [field: string]: unknown;
}

interface Cases {
  /** In each, the rule is the verdict, and the only root cause. */
  finds: Record<string, [Story, Expected?]>;
  /** Near misses, which have no verdict at all. */
  allows?: Record<string, Story>;
  /** Near misses that are another rule's, which is then the only root cause. */
  leaves?: Record<string, [Story, string]>;
}

function expectVerdict(story: Story, rule: string, { marked, says = [], cost, ...fields }: Expected = {}) {
  const capture = story.capture();
  const { verdict, findings } = capture.analysis.report();
  expect(verdict).toMatchObject({ rule, ...fields });
  expect(findings.filter(({ causedBy, severity }) => !causedBy && severity !== 'info')).toEqual([verdict]);
  for (const words of [says].flat()) expect(`${verdict.message}\n${verdict.fix}`).toContain(words);
  if (marked !== undefined) expect(capture.readText(verdict.stream, verdict.offset, verdict.length)).toBe(marked);
  if (cost)
    expect(findings).toContainEqual(
      expect.objectContaining({ rule: 'unanswered-request', method: cost, causedBy: verdict.id }),
    );
}

export function testRule(rule: string, { finds, allows = {}, leaves = {} }: Cases) {
  describe(rule, () => {
    test.each(Object.entries(finds))('finds %s', (_, [story, expected]) => expectVerdict(story, rule, expected));
    test.each(Object.entries(allows))('allows %s', (_, story) => expect(story.report().verdict).toBeNull());
    test.each(Object.entries(leaves))('leaves %s to another rule', (_, [story, other]) => expectVerdict(story, other));
  });
}
