import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { type Backend, Sandbox, type StartOptions } from './sandbox.ts';

export { expect };

interface Fixtures {
  sandbox: Sandbox;
  /** Starts the backend with these arguments and points `page` at its link. */
  openPage: (args?: string[], options?: StartOptions) => Promise<Backend>;
}

export const test = base.extend<Fixtures>({
  /** An exception that escapes in the page fails the test, whatever else it asserts. */
  page: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await use(page);
    expect(errors).toEqual([]);
  },

  sandbox: async ({}, use) => {
    const sandbox = new Sandbox();
    await use(sandbox);
    await sandbox.dispose();
  },

  openPage: async ({ sandbox, page }, use) => {
    await use(async (args, options) => {
      const backend = await sandbox.serve(args, options);
      await page.goto(backend.url);
      return backend;
    });
  },
});

/** Fails with the rule and the elements of everything that axe finds on the page. */
export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => ({ id, elements: nodes.map(({ html }) => html) }))).toEqual([]);
}
