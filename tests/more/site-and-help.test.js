// The course and the manual as one site, and Help inside the app.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import {
  button,
  eventually,
  newTab,
  openApp,
  openHost,
  sim,
  site,
  stepOf,
} from "../support/browser.js";
import { asFile, figureOn, SITE_PAGES } from "../support/site.js";

const textOf = (path) => readFileSync(`dist/${path}`, "utf8");

test("every address on the site leads to a file and a heading of the site", () => {
  const broken = [];
  const reached = new Set();
  for (const page of SITE_PAGES) {
    for (const [, address] of textOf(page).matchAll(/<[^>]* (?:href|src)="(?!data:)([^"]*)"/g)) {
      const [path, part] = address.split("#");
      const file = posix.join(posix.dirname(page), path);
      if (file !== page) reached.add(file);
      const hasPart = () =>
        !part || file === "index.html" || textOf(file).includes(`id="${decodeURIComponent(part)}"`);
      if (!existsSync(`dist/${file}`) || !hasPart()) broken.push(`${page}: ${address}`);
    }
  }
  assert.deepEqual(broken, []);
  assert.deepEqual(
    SITE_PAGES.filter((page) => !reached.has(page)),
    [],
  );
  assert.equal(SITE_PAGES.filter((page) => /^course\/\d/.test(page)).length, 11);
});

test("from a file, search finds a function by its name, and keeps the theme", async (t) => {
  const page = await newTab(t, { offline: true });
  await page.goto(asFile("manual/index.html"));
  await page.getByLabel("Theme").selectOption("dark");
  for (const name of ["random_direction", "rotate"]) {
    await page.getByRole("searchbox").fill(name);
    const first = page.locator(".found a").first();
    assert.match(await first.getAttribute("href"), /manual\/rule-reference\.html#\w/, name);
    assert.ok((await first.innerText()).includes(name));
  }
  await page.keyboard.press("Enter");
  await page.waitForURL(/rule-reference/);
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  await page.getByRole("searchbox").fill("<b>zzzz");
  await page.getByText("Nothing was found.").waitFor();
});

test("a chapter loads the app once, and only the figures in view run", async (t) => {
  const page = await newTab(t);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(`${site.app}/course/02-order-from-noise.html`);
  const steps = async () =>
    (await page.locator("flock-sim").evaluateAll((all) => all.map((it) => it.link))).map(stepOf);
  await eventually(async () => (await steps())[0] > 30);
  assert.deepEqual([page.workers().length, Math.max(...(await steps()).slice(1))], [1, 0]);

  await figureOn(page, 3);
  await eventually(async () => (await steps())[3] > 20);
  const [left] = await steps();
  await eventually(async () => (await steps())[3] > 80);
  assert.equal((await steps())[0], left);
  assert.equal(requests.filter((url) => url.endsWith("/flockwork.js")).length, 1);

  await page.getByLabel("Theme").first().selectOption("projector");
  assert.equal(await sim(page, (sim) => sim.theme), "projector");
});

test("Help has the manual's first pages offline, and runs their examples", async (t) => {
  const page = await newTab(t, { offline: true });
  await page.goto(`${asFile("index.html")}#n=20&paused=1`);
  await button(page, "Help").click();
  assert.equal(
    await page.getByRole("link", { name: "The course" }).getAttribute("href"),
    asFile("course/index.html"),
  );
  await button(page, "Every word").click();
  await page.getByText("random_direction").first().waitFor();
  await button(page, "Write a rule").click();
  await button(page, "Run this").first().click();
  await eventually(() => sim(page, (sim) => sim.link.includes("model=custom")));
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("every view has Help, which points to that view's page", async (t) => {
  const page = await openApp(t, "n=20&paused=1");
  for (const [link, topic] of [
    ["study=vicsek-transition", "experiments"],
    ["view=tracks", "tracks"],
    ["n=20&steps=20&view=analysis", "analyses"],
    ["tracks=simulated-school&view=learn", "learning"],
  ]) {
    await page.goto(`${site.app}/#${link}`);
    await button(page, "Help").click();
    await page.locator(`nav a[href$="/manual/${topic}.html"]`).waitFor();
    await page.keyboard.press("Escape");
  }
});

test("where there is no site, Help points to none", async (t) => {
  const page = await openHost(
    t,
    '<flock-sim scenario="n=20&paused=1&ui=full" style="height:700px"></flock-sim>',
  );
  await button(page, "Help").click();
  await page.locator("flock-help article").waitFor();
  assert.equal(await page.locator('flock-help a[href*=".html"]').count(), 0);
});
