import type { Locator, Page } from '@playwright/test';
import { Inspector } from '../page/inspector.ts';
import { expect } from '../support/test.ts';

/** The pane for talking to the server, by the roles and names that a user meets. */
export class SendPane {
  readonly inspector: Inspector;
  readonly pane: Locator;
  readonly picker: Locator;
  readonly result: Locator;
  readonly outcome: Locator;
  readonly question: Locator;

  private constructor(page: Page) {
    this.inspector = new Inspector(page);
    this.pane = page.getByRole('region', { name: 'Send', exact: true });
    this.picker = this.pane.getByRole('combobox', { name: 'Tool, prompt or resource' });
    this.result = this.pane.getByRole('region', { name: 'Result' });
    this.outcome = this.result.getByRole('status');
    this.question = page.getByRole('dialog');
  }

  static async open(page: Page): Promise<SendPane> {
    await page.getByRole('button', { name: 'Send', exact: true }).click();
    return new SendPane(page);
  }

  button(name: string): Locator {
    return this.pane.getByRole('button', { name, exact: true });
  }

  field(name: string, within = this.pane): Locator {
    return within.getByLabel(name, { exact: true });
  }

  async showTab(name: string): Promise<void> {
    await this.pane.getByRole('tab', { name }).click();
  }

  /** Types into text boxes and chooses in menus. */
  async enter(values: Record<string, string>, within = this.pane): Promise<void> {
    for (const [name, value] of Object.entries(values)) {
      const field = this.field(name, within);
      const isMenu = await field.evaluate(({ tagName }) => tagName === 'SELECT');
      await (isMenu ? field.selectOption({ label: value }) : field.fill(value));
    }
  }

  async call(name: string, values: Record<string, string> = {}): Promise<void> {
    await this.picker.selectOption({ label: name });
    await this.enter(values);
    await this.button('Send').click();
  }

  async expectAnswer(text: string | RegExp): Promise<void> {
    await expect(this.result).toContainText(text);
    await expect(this.outcome).toContainText('answered in');
  }
}
