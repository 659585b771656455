import { expect, test } from 'vitest';
import { listing, request, result } from '../testing/story.ts';

const stateOfLists = (story) => story.report().checklist.find(({ stage }) => stage === 'Lists').state;

test('a step passes only once each of its methods has been answered', () => {
  const story = listing()
    .stdout(result(1, { tools: [] }))
    .stdin(request(2, 'prompts/list'));
  expect(stateOfLists(story)).toBe('pending');
  expect(stateOfLists(story.stdout(result(2, { prompts: [] })))).toBe('passed');
});
