// This build against version 0.1.0, whose whole app is in the page that it saved.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { BASELINE, boidsLink, duration, FINE_CLOCK, interleave } from "./timing.js";

const PAGES = {
  now: readFileSync("dist/index.html"),
  released: gunzipSync(readFileSync("tests/fixtures/saved-by-0.1.0.html.gz")),
};

/** Each model's link, and enough steps for about a fifth of a second. */
const RUNS = [
  [boidsLink(BASELINE.n), BASELINE.steps],
  ["n=2000&size=640&obstacle_count=20", 200],
  ["model=zones&preset=directed&n=1000", 200],
  ["model=vicsek&n=2000", 300],
  ["model=couzin&n=300", 300],
  ["model=reynolds&n=2000", 150],
  ["model=fish&preset=aquarium&n=100", 300],
];

async function open(browser, url, body) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.route(`${url}/app`, (route) =>
    route.fulfill({ body, contentType: "text/html", headers: FINE_CLOCK }),
  );
  await page.goto(`${url}/app#paused=1`);
  await page.locator("flock-arena").waitFor();
  return page;
}

/** The steps alone: a hidden element with no charts measures nothing on the way. */
function timeSteps(page, link, steps) {
  return page.evaluate(
    async ([scenario, steps]) => {
      globalThis.hidden ??= document.createElement("flock-sim");
      await Object.assign(hidden, { scenario }).ready;
      const began = performance.now();
      await hidden.advance(steps);
      return { nanoseconds: (performance.now() - began) * 1e6 };
    },
    [`${link}&paused=1&ui=bare&charts=none`, steps],
  );
}

/** One picture of the arena: its script alone, or `inFull`, until its pixels can be read. */
function timeDrawing(page, inFull) {
  return page.locator("flock-arena").evaluate(async (arena, inFull) => {
    const { canvas } = arena;
    const times = [];
    for (let frame = 0; frame < 15; frame++) {
      await new Promise(requestAnimationFrame);
      const began = performance.now();
      arena.paintOn(canvas);
      if (inFull) (await createImageBitmap(canvas, 0, 0, 1, 1)).close();
      times.push(performance.now() - began);
    }
    return { nanoseconds: 1e6 * times.sort((a, b) => a - b)[7] };
  }, inFull);
}

export default async function ({ browser, url, report }) {
  const now = await open(browser, url, PAGES.now);
  const released = await open(browser, url, PAGES.released);
  const compare = async (name, time) => {
    const { first, second, ratio } = await interleave(
      () => time(now),
      () => time(released),
      12,
    );
    report(name, duration(first), duration(second), ratio);
  };
  for (const page of [now, released]) {
    const show = (sim, scenario) => Object.assign(sim, { scenario }).ready;
    await page.locator("flock-sim").evaluate(show, `${boidsLink(1000)}&step=400&paused=1`);
  }
  report("Work", "This version", "0.1.0", "Ratio of the times");
  await compare("Drawing 1,000 boids with trails", (page) => timeDrawing(page, false));
  await compare("The same, with its painting in software", (page) => timeDrawing(page, true));
  for (const [link, steps] of RUNS) {
    const name = link === RUNS[0][0] ? "the baseline's workload" : `\`${link}\``;
    await compare(`${steps} steps of ${name}`, (page) => timeSteps(page, link, steps));
  }
  await Promise.all([now.close(), released.close()]);
}
