import { join } from 'node:path';
import { REPOSITORY } from '../support/paths.ts';
import { expect, expectAccessible, test } from '../support/test.ts';
import { SendPane } from './send-pane.ts';

const EVERYTHING = join(REPOSITORY, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');

/** The tools that need nothing but their form, with what to type and what comes back. */
const TOOLS: [name: string, values: Record<string, string>, answer: string | RegExp][] = [
  ['echo', { message: '東京は晴れ' }, 'Echo: 東京は晴れ'],
  ['get-annotated-message', { messageType: 'success', includeImage: 'true' }, 'Operation completed'],
  ['get-env', {}, 'tools/call get-env'],
  ['get-resource-links', { count: '2' }, 'demo://resource/dynamic/text/2'],
  ['get-resource-reference', { resourceType: 'Text', resourceId: '7' }, 'Resource 7'],
  ['get-structured-content', { location: 'Chicago' }, /structuredContent.*"temperature"/s],
  ['get-sum', { a: '1.5', b: '-4' }, 'is -2.5'],
  ['get-tiny-image', {}, 'image/png'],
  // By default it would download a file.
  ['gzip-file-as-resource', { data: 'data:text/plain,hello', outputType: 'resource' }, 'application/gzip, 25 B'],
  ['toggle-simulated-logging', {}, 'Started simulated, random'],
  ['toggle-subscriber-updates', {}, 'Started simulated resource'],
  ['trigger-long-running-operation', { duration: '0.2', steps: '2' }, 'operation completed'],
];
const ASKING_TOOLS = [
  'get-roots-list',
  'simulate-research-query',
  'trigger-elicitation-request',
  'trigger-elicitation-request-async',
  'trigger-sampling-request',
  'trigger-sampling-request-async',
  'trigger-url-elicitation',
];

let send: SendPane;
test.beforeEach(async ({ openPage, page }) => {
  await openPage(['--', process.execPath, EVERYTHING]);
  send = await SendPane.open(page);
  await expect(send.picker.locator('optgroup')).toHaveCount(4);
});

test('every tool can be called from its form', async () => {
  const listed = await send.picker.locator('optgroup[label=Tools] option').allTextContents();
  expect(listed.toSorted()).toEqual([...TOOLS.map(([name]) => name), ...ASKING_TOOLS].toSorted());
  for (const [name, values, answer] of TOOLS) {
    await send.call(name, values);
    await send.expectAnswer(answer);
  }
});

test('an image is shown, and so are a prompt and resources', async ({ page }) => {
  await send.call('get-tiny-image');
  await expect(send.result.getByRole('img', { name: 'From the server' })).toHaveJSProperty('naturalWidth', 20);
  await expectAccessible(page);
  await send.call('args-prompt', { city: '大阪' });
  await send.expectAnswer(/user.*weather in 大阪/);
  await send.call('demo://resource/dynamic/text/{resourceId}', { resourceId: '3' });
  await send.expectAnswer('Resource 3');
  await send.call('demo://resource/static/document/features.md');
  await send.expectAnswer('# Everything Server');
});

test('elicitation, sampling and roots are answered', async ({ page, sandbox }) => {
  const press = (name: string) => send.question.getByRole('button', { name, exact: true }).click();
  await send.call('trigger-elicitation-request');
  await send.enter({ name: '山田', integer: '7', titledSingleSelectEnum: 'Wonder Woman' }, send.question);
  await send.question.getByRole('checkbox', { name: 'Piano' }).check();
  await expectAccessible(page);
  await press('Accept');
  for (const given of ['"name": "山田"', '"integer": 7', '"Piano"', '"hero-3"']) await send.expectAnswer(given);

  await send.call('trigger-url-elicitation', { url: 'http://localhost/sign-in' });
  await expect(send.question).toContainText('http://localhost/sign-in');
  await press('Decline');
  await send.expectAnswer('declined to open');

  await send.call('trigger-sampling-request', { prompt: '天気は?' });
  await expect(send.question).toContainText('天気は?');
  await send.enter({ 'The model’s reply': '晴れです' }, send.question);
  await press('Reply');
  await send.expectAnswer('晴れです');

  await send.button('Send').click();
  await expect(send.question).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(send.result).toContainText('rejected the sampling request');

  await send.showTab('Roots');
  await send.enter({ Folders: sandbox.home });
  await send.button('Send').click();
  await expect(send.inspector.row(/file:\/\//)).toBeVisible();
  await send.showTab('Form');
  await send.call('get-roots-list');
  await send.expectAnswer('1. home');
});

test('a tool that runs only as a task is followed to its result', async () => {
  await send.call('simulate-research-query', { topic: 'python', ambiguous: 'true' });
  await send.enter({ interpretation: 'Python snake species' }, send.question);
  await send.question.getByRole('button', { name: 'Accept' }).click();
  await expect(send.result).toContainText('Research Report: python (snake)');
});

test('questions that come as tasks are answered too', async () => {
  await send.call('trigger-elicitation-request-async');
  await send.enter({ name: '山田' }, send.question);
  await send.question.getByRole('button', { name: 'Accept' }).click();
  await send.expectAnswer('Name: 山田');

  await send.call('trigger-sampling-request-async', { prompt: '天気は?' });
  await send.enter({ 'The model’s reply': '雨です' }, send.question);
  await send.question.getByRole('button', { name: 'Reply' }).click();
  await send.expectAnswer(/COMPLETED.*雨です/s);
  await expect(send.inspector.verdict).toContainText('no fault found');
});

test('a long call shows its progress, and can be cancelled', async () => {
  await send.call('trigger-long-running-operation', { duration: '600', steps: '1200' });
  await expect(send.result.getByRole('progressbar')).toBeVisible();
  await send.button('Cancel').click();
  await expect(send.outcome).toHaveText('cancelled');
  await expect(send.inspector.row('notifications/cancelled')).toBeVisible();
});
