import type { Page } from '@playwright/test';
import type { Sample } from './row.ts';

interface Sighting {
  /** By `Date.now()`, the clock that the page, the server and the benchmark share. */
  at: number;
  match: string[];
}

/** What `programs/watch-page.js` puts in the page. */
declare const watcher: {
  longestTaskMs: number;
  lastInputAt: number;
  shown(selector: string, source: string): Promise<Sighting>;
};

export const ROW = '[role=row]';

/** A page that times what it shows by its own frames. Playwright's waits poll too seldom for that. */
export class Tab {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  async goTo(url: string): Promise<void> {
    await this.page.goto(url, { waitUntil: 'commit' });
  }

  shown(selector: string, pattern: RegExp): Promise<Sighting> {
    return this.page.evaluate((args) => watcher.shown(...args), [selector, pattern.source] as const);
  }

  /** Times from the last click or key of an action to the frame that shows its result. */
  async respond(act: () => Promise<unknown>, selector: string, pattern: RegExp): Promise<Sample> {
    await this.takeLongestTaskMs();
    const [{ at }] = await Promise.all([this.shown(selector, pattern), act()]);
    const inputAt = await this.page.evaluate(() => watcher.lastInputAt);
    return { ms: at - inputAt, longestTaskMs: await this.takeLongestTaskMs() };
  }

  /** The longest task since the last call. The browser reports none that is under 50 ms. */
  takeLongestTaskMs(): Promise<number> {
    return this.page.evaluate(async () => {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const { longestTaskMs } = watcher;
      watcher.longestTaskMs = 0;
      return longestTaskMs;
    });
  }
}
