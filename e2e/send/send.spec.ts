import { fileURLToPath } from 'node:url';
import { recorded } from '../support/recorded.ts';
import { expect, expectAccessible, test } from '../support/test.ts';
import { SendPane } from './send-pane.ts';

const SERVER = ['--', process.execPath, fileURLToPath(new URL('modern-server.js', import.meta.url))];
const MODERN = ['--handshake', 'modern', ...SERVER];

test('a nested schema is filled in, and sent by keyboard', async ({ openPage, page }) => {
  await openPage(MODERN);
  const send = await SendPane.open(page);
  await expect(send.pane).toContainText('by is required');
  await send.button('Add to stops').click();
  await send.enter({ city: '京都', nights: 'two' });
  await send.button('Set by').click();
  await send.enter({ 'Kind of by': 'kind: "car"', seats: '4', notes: '{ "a": "b" }' });
  await expect(send.pane).toContainText('stops.0.nights: The value type "string" is invalid');
  await expectAccessible(page);
  await send.field('nights').press('Enter');
  await expect(send.outcome).toContainText('failed');

  await send.enter({ nights: '2' });
  await send.field('nights').press('Enter');
  await send.expectAnswer('{"stops":[{"city":"京都","nights":2}],"by":{"kind":"car","seats":4},"notes":{"a":"b"}}');
  await send.button('Earlier call').click();
  await expect(send.outcome).toContainText('failed');
});

test('input_required is asked of the user, and the call retried', async ({ openPage, page }) => {
  await openPage(MODERN);
  const send = await SendPane.open(page);
  await send.call('greet');
  await expect(send.question).toContainText('Who is it?');
  await send.enter({ name: '花子' }, send.question);
  await page.keyboard.press('Enter');
  await send.expectAnswer('Hello, 花子');
  await expect(send.inspector.row('inputResponses')).toHaveCount(1);
});

test('pollution is shown with the call that caused it', async ({ openPage, page }) => {
  await openPage(MODERN);
  const send = await SendPane.open(page);
  await send.call('noisy');
  await send.expectAnswer(/During this call, on stdout: stray-text.*検索中….*done/);
  await send.button('stray-text').click();
  await expect(send.inspector.selectedRow).toContainText('検索中…');
});

test('a request from the timeline is cancelled, edited and resent', async ({ openPage, page }) => {
  await openPage(['--call', 'never', ...MODERN]);
  const send = await SendPane.open(page);
  await send.inspector.row('tools/call').click();
  await send.button('Cancel the selected request').click();
  await expect(send.inspector.row('notifications/cancelled')).toBeVisible();

  await send.button('Edit and resend').click();
  const editor = send.field('Message');
  await expect(editor).toContainText('"name": "never"');
  await editor.getByText('"never"').dblclick();
  await page.keyboard.type('noisy');
  await page.keyboard.press('ControlOrMeta+Enter');
  await send.expectAnswer('done');

  await editor.fill('{"method": ');
  await send.button('Send').click();
  await expect(send.pane.getByRole('alert').first()).toContainText('This is not JSON');
});

test('raw bytes go out as typed, and the history outlives a restart', async ({ openPage, page, sandbox }) => {
  await openPage(SERVER);
  const send = await SendPane.open(page);
  await expect(send.picker).toBeVisible();
  await send.showTab('Raw');
  await send.enter({ 'Bytes to send': String.raw`\xff東`, 'Line ending': 'No newline' });
  await send.button('Send').click();
  await expect(send.result).toContainText('4 bytes');
  expect(recorded(sandbox.captures()[0]).bytes('stdin').subarray(-5).toString('hex')).toBe('0affe69db1');

  await send.enter({
    'Bytes to send': '{"jsonrpc":"2.0","id":"p","method":"ping"}',
    'Line ending': String.raw`End with \n`,
  });
  await send.inspector.button('Restart').click();
  await expect(send.result).toBeHidden();
  await send.button('Send').click();
  await send.expectAnswer('{}');
  await expectAccessible(page);
  await send.pane.getByRole('list', { name: 'History' }).getByRole('button').nth(1).click();
  await expect(send.field('Bytes to send')).toHaveValue(String.raw`\xff東`);
});

test('a stopped server cannot be sent to, and the pane says what to do', async ({ openPage, page }) => {
  await openPage(SERVER);
  const send = await SendPane.open(page);
  await send.call('never');
  await send.inspector.button('Stop').click();
  await expect(send.outcome).toHaveText('got no reply');
  await expect(send.button('Send')).toBeDisabled();
  await expect(send.pane).toContainText('Restart or replay it');
});
