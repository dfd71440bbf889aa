// What a script gets of the kernel's speed: `sim.advance(100)` on a fresh element, in a fresh tab.

import { BASELINE, boidsLink, duration, interleave, timeBaseline } from "./timing.js";

async function timeAdvance(browser, script, hidden) {
  const page = await browser.newPage();
  await page.goto(new URL("/", script).href);
  await page.addScriptTag({ url: script });
  const milliseconds = await page.evaluate(
    async ([scenario, steps, hidden]) => {
      const sim = Object.assign(document.createElement("flock-sim"), { scenario, hidden });
      document.body.append(sim);
      await sim.ready;
      const began = performance.now();
      await sim.advance(steps);
      return performance.now() - began;
    },
    [`${boidsLink(BASELINE.n)}&paused=1`, BASELINE.steps, hidden],
  );
  await page.close();
  return { nanoseconds: (milliseconds * 1e6) / (BASELINE.n * BASELINE.steps) };
}

export default async function ({ page, browser, url, report }) {
  report("Element", "Time", "Baseline", "Speed over the baseline");
  for (const hidden of [true, false]) {
    const { first, second, ratio } = await interleave(
      () => timeBaseline(page, BASELINE),
      () => timeAdvance(browser, `${url}/dist/flockwork.js`, hidden),
      20,
    );
    report(hidden ? "Hidden" : "Shown", duration(second), duration(first), ratio);
  }
}
