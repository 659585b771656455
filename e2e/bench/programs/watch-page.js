// Runs in a measured page before its own scripts. It looks once a frame, so a time is when the user could first see it.
const GIVE_UP_MS = 60_000;
const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));
const textsOf = (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent);

globalThis.watcher = {
  longestTaskMs: 0,
  lastInputAt: 0,

  /** The first match in an element's text, and the time of the frame that showed it. */
  async shown(selector, source) {
    const pattern = new RegExp(source);
    for (const deadline = Date.now() + GIVE_UP_MS; Date.now() < deadline;) {
      await nextFrame();
      const match = textsOf(selector)
        .map((text) => pattern.exec(text))
        .findLast(Boolean);
      if (match) return { at: Date.now(), match: [...match] };
    }
    throw new Error(`No ${selector} showed ${pattern} in: ${document.body.innerText.slice(0, 1000)}`);
  },
};

new PerformanceObserver((tasks) => {
  for (const { duration } of tasks.getEntries()) watcher.longestTaskMs = Math.max(watcher.longestTaskMs, duration);
}).observe({ type: 'longtask' });

for (const type of ['pointerdown', 'keydown', 'input']) {
  addEventListener(type, () => (watcher.lastInputAt = Date.now()), { capture: true });
}
