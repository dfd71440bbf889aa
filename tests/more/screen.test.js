// The screen tells the truth.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  downloaded,
  eventually,
  linkOf,
  newTab,
  openApp,
  playsPast,
  sim,
  site,
  snapshot,
} from "../support/browser.js";
import { box, drag, list, onScreen, painted, type } from "../support/hands.js";

const alert = (page) => page.getByRole("alert").textContent();

test("a number is read as people type it, and a refused one does not stay in its box", async (t) => {
  const page = await openApp(t, "n=20&obstacle.a=circle,50,60,10&paused=1");
  for (const [name, typed, shown, refusal] of [
    ["Cohesion", "0,7", "0.7"],
    ["Cohesion", " 0,125 ", "0.125"],
    ["Cohesion", "1,500", "0.125", /could be 1500 or 1\.5/],
    ["Cohesion", "", "0.125", /cannot be empty/],
    ["Alignment", "500", "1", /from 0 to 100, so "500" was not taken/],
    ["Alignment", "0x10", "1", /not taken/],
    ["Boids", "1,000", "1000"],
    ["Boids", "1 200", "1200"],
    ["Boids", "1.000", "1200", /could be 1000 or 1\./],
    ["Boids", "2.5", "1200", /whole number/],
    ["radius", "-5", "10", /radius must be/],
    ["y", "", "60", /y must be.*empty/],
    ["x", "−2,5", "-2.5"],
  ]) {
    if (name === "radius") await button(page, "World").click();
    await type(box(page, name), typed);
    assert.equal(await box(page, name).inputValue(), shown, typed);
    if (refusal) await page.getByRole("alert").filter({ hasText: refusal }).waitFor();
  }
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.match(await linkOf(page), /seed=1&cohesion=0\.125&n=1200&obstacle\.a=circle,-2\.5,60,10&/);
});

test("a refused class size or row spacing leaves nothing to copy or save by mistake", async (t) => {
  const page = await openApp(t, "n=20&paused=1");
  for (const name of ["Share", "Class set"]) await button(page, name).click();
  for (const typed of ["0", "2.5"]) {
    await box(page, "Students").fill(typed);
    await page.keyboard.press("Tab");
    assert.match(await alert(page), /Students must be a whole number from 1/);
    assert.equal(await button(page, "Copy: Class links").count(), 0);
    await button(page, "Keep the number shown").click();
    assert.equal(
      (await page.getByLabel("Class links", { exact: true }).inputValue()).split("\n").length,
      30,
    );
  }
  await button(page, "Export").click();
  await type(box(page, "Steps per row"), "0");
  assert.equal(await button(page, "Metrics CSV").count(), 0);
});

test("all exports are of the named moment, and the run then plays on from it", async (t) => {
  const page = await openApp(t, "n=30");
  await playsPast(page, 30);
  await button(page, "Share").click();
  const named = page.getByRole("button", { name: /^At step/ });
  const step = Number((await named.textContent()).match(/\d+/));
  await named.click();
  await button(page, "Export").click();
  for (const name of [
    "Video clip",
    "Arena PNG",
    "Chart PNG",
    "Chart SVG",
    "Save as one HTML file",
  ]) {
    const text = (await downloaded(page, name)).bytes.toString("latin1");
    assert.equal(Number(text.match(/n=30&(?:amp;)?step=(\d+)/)[1]), step, name);
  }
  const rows = `${(await downloaded(page, "Metrics CSV")).bytes}`.trim().split("\n");
  assert.equal(Number.parseInt(rows.at(-1), 10), step);
  assert.equal((await snapshot(page)).step, step);
  await button(page, "Close").click();
  await playsPast(page, step + 5);
});

test("a clip that is given up leaves a paused run where it was", async (t) => {
  const page = await openApp(t, "n=30&step=20&paused=1");
  const before = await linkOf(page);
  for (const name of ["Share", "Export", "Video clip"]) await button(page, name).click();
  await playsPast(page, 30);
  await button(page, "Close").click();
  await eventually(async () => (await linkOf(page)) === before);
});

test("a clip that is stopped saves nothing and reports no error, and the next file is made", async (t) => {
  const page = await openApp(t, "n=30&step=20&paused=1");
  const [before, saved] = [await linkOf(page), []];
  page.on("download", (file) => saved.push(file.suggestedFilename()));
  for (const name of ["Share", "Export", "Video clip"]) await button(page, name).click();
  await playsPast(page, 30);
  await button(page, "Stop").click();
  await eventually(async () => (await linkOf(page)) === before);
  assert.equal(await page.getByRole("alert").count(), 0);
  await downloaded(page, "Arena PNG");
  assert.deepEqual(saved, ["flockwork-boids-seed1-arena.png"]);
});

test("on a phone, the pace of a slow run covers none of the arena's controls", async (t) => {
  for (const pairs of ["model=fish&n=500", "model=custom&preset=slime"]) {
    const page = await openApp(t, pairs, { viewport: { width: 390, height: 800 } });
    await page.getByLabel("Pace").selectOption("16");
    await page.locator(".real-pace").waitFor();
    const boxes = await page
      .locator(".real-pace, .legend, .tools, .feeding, .captions .chip")
      .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    assert.ok(boxes.length >= 3, pairs);
    const meet = (a, b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    for (const [at, box] of boxes.entries())
      assert.deepEqual(
        boxes.slice(0, at).filter((other) => meet(box, other)),
        [],
        pairs,
      );
  }
});

test("the caption is of the groups, and the header drops a preset's claim with its settings", async (t) => {
  const page = await newTab(t, { viewport: { width: 1100, height: 500 } });
  for (const [pairs, caption] of [
    ["step=900", /^7 flocks$/],
    ["model=reynolds&preset=pillars&step=500", /^4 flocks$/],
    ["preset=balanced&step=37", /flocks/i],
    ["model=zones&preset=mill&step=900", /^One mill/],
    ["model=vicsek&preset=ordered&step=100", /^One flock$/],
  ]) {
    await page.goto(`${site.app}/#${pairs}&paused=1`);
    await painted(page);
    assert.match(await page.locator(".chip.state").textContent(), caption, pairs);
  }
  assert.match(await page.locator(".tagline").textContent(), /At low noise/);
  await type(box(page, "Noise"), "6.28");
  await type(box(page, "Step"), "200");
  await page.getByText("No order", { exact: true }).waitFor();
  assert.match(await page.locator(".tagline").textContent(), /^One rule/);
  assert.equal(await list(page, "Preset").locator(":checked").textContent(), "Ordered, changed");
  await type(box(page, "Step"), "50");
  await page.getByText("At low noise").waitFor();
});

test("in Compare, a drag moves its own pane's obstacle, is captioned, and is listed once", async (t) => {
  const page = await openApp(t, "n=20&obstacle.a=circle,160,160,30&step=10&paused=1");
  await button(page, "Compare").click();
  await drag(page, await onScreen(page, [160, 160, 0]), [40, 0]);
  assert.match(
    await linkOf(page),
    /&at\.10\.obstacle\.a=circle,(19|2)\d+,.*b\.at\.10\.obstacle\.a=circle,160,160,30/,
  );
  await page.getByText("BCircle a at 160 160 30").waitFor();
  await type(box(page, "Cohesion"), "2");
  await button(page, "Changes").click();
  const rows = await page.locator("flock-changes li").allInnerTexts();
  assert.deepEqual(
    rows.map((row) => /in A\s*$/.test(row)),
    [true, true],
  );
  await button(page, "Remove Cohesion → 2 in A at step 10").click();
  assert.doesNotMatch(await linkOf(page), /cohesion/);
});

test("food can be removed only where that takes its pellets, and an eaten fish has no helm", async (t) => {
  const scene = "n=2&predators=0&pacifist_share=0&control=manual&effort=0&rocks=0&restocking=0";
  const page = await openApp(
    t,
    `model=fish&${scene}&predator.a=hunter,-4,0,4.8,0&step=20&paused=1`,
    { viewport: { width: 760, height: 560 } },
  );
  const pellets = async () => {
    await snapshot(page);
    return sim(page, (sim) => sim.players.run.source.frame[0].portrayal.aquarium.food.length);
  };
  const before = await pellets();
  for (const name of ["World", "Add Food"]) await button(page, name).click();
  assert.equal(await pellets(), before + 8);
  await button(page, "Remove Food").click();
  assert.equal(await pellets(), before);
  for (const name of ["Add Food", "One step"]) await button(page, name).click();
  assert.equal(await button(page, "Remove Food").count(), 0);

  await button(page, "Turn left 45°").waitFor();
  await type(box(page, "Step"), "420");
  await button(page, "Turn left 45°").waitFor({ state: "detached" });
});

test("a shared link in capitals or before a full stop is whole, and a cut one says what to do", async (t) => {
  const page = await openApp(t, "preset=balanced&title=Week+3&paused=1");
  await button(page, "Share").click();
  const pairs = (await page.getByLabel("Link", { exact: true }).inputValue()).split("#")[1];
  for (const [given, notices] of [
    [pairs.toUpperCase(), 0],
    [`${pairs}.`, 0],
    [pairs.slice(0, -7), 1],
  ]) {
    await page.goto(`${site.app}/#${given}`);
    await painted(page);
    assert.equal(await page.getByText(/cut short.*Copy it again/).count(), notices, given);
  }
});

test("the header's sentence and the charts' names are whole on a projector", async (t) => {
  const longest = "model=couzin&n=20&charts=orientation_width_front,orientation_width_edge";
  for (const link of ["n=20", "model=custom&b.seed=2", `${longest}&b.seed=2`]) {
    const page = await openApp(t, `${link}&step=5&paused=1`);
    await page.locator(".metric-list").first().waitFor();
    const cut = await page
      .locator(".tagline, .metric-list, .side .scroll")
      .evaluateAll((all) =>
        all
          .filter((it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth)
          .map((it) => it.textContent),
      );
    assert.deepEqual(cut, [], link);
  }
});
