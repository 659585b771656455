import type { Locator, Page } from '@playwright/test';

/** The page that shows one capture, by the roles and names that a user meets. */
export class Inspector {
  readonly page: Page;
  readonly verdict: Locator;
  readonly timeline: Locator;
  /** The rows in view, without the heading. */
  readonly rows: Locator;
  readonly selectedRow: Locator;
  readonly filter: Locator;
  /** The panel of the chosen tab. */
  readonly details: Locator;

  constructor(page: Page) {
    this.page = page;
    this.verdict = page.getByRole('region', { name: 'Verdict' });
    this.timeline = page.getByRole('grid', { name: 'Timeline' });
    this.rows = this.timeline.getByRole('rowgroup').getByRole('row');
    this.selectedRow = this.timeline.getByRole('row', { selected: true });
    this.filter = page.getByRole('searchbox', { name: 'Filter' });
    this.details = page.getByRole('tabpanel').first();
  }

  row(text: string | RegExp): Locator {
    return this.rows.filter({ hasText: text });
  }

  tab(name: string): Locator {
    return this.page.getByRole('tablist', { name: 'Details' }).getByRole('tab', { name });
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }
}
