import { expect, expectAccessible, test } from '../support/test.ts';
import { Inspector } from './inspector.ts';
import { scripted } from './scripted.ts';

const NOISY = String.raw`
  for (const level of ['debug', 'info', 'error']) log('東京の天気を取得しています。'.repeat(20), level);
  console.error('\x1b[31mred \x1b[32mgreen \x1b[33myellow');
  console.log('とても長い起動メッセージです。'.repeat(20));`;

for (const colorScheme of ['light', 'dark'] as const) {
  test(`fits 1024 px and passes axe in ${colorScheme}, with long Japanese text`, async ({
    page,
    openPage,
    sandbox,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 1024, height: 768 });
    await openPage(['--no-rerun', '--', ...scripted(sandbox, NOISY, `${'天気予報'.repeat(12)}.mjs`)]);
    const inspector = new Inspector(page);
    const expectSound = async () => {
      await expect(inspector.button('Keys and filters')).toBeInViewport({ ratio: 1 });
      expect(await page.getByRole('main').evaluate((main) => main.scrollWidth)).toBeLessThanOrEqual(1024);
      await expectAccessible(page);
    };

    await inspector.row('とても長い').click();
    for (const tab of ['Hex', 'Findings', 'Overview']) {
      await inspector.tab(tab).click();
      await expect(inspector.details).toContainText(/e3 81 a8|About stray-text|Protocol/);
      await expectSound();
    }
    await page.keyboard.press('h');
    await expect(page.getByRole('link', { name: '天気予報' })).toBeVisible();
    await expectSound();
  });
}
