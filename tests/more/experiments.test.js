// The Experiments view: the same rows as the command line, and every way in and out of it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  cli,
  downloaded,
  eventually,
  hostPage,
  inkOn,
  nativeHash,
  newTab,
  openApp,
  PHONE,
  sim,
  site,
  snapshot,
} from "../support/browser.js";

const SMALL =
  "model=zones&vary.preset=swarming,directed&vary.n=25,4&vary.speed_cv=0:0.3:0.1&replicates=3" +
  "&steps=120&burn_in=40&every=20&metrics=nn_mean,pam_groups,state,hash&figures=nn_mean,state,nn_mean.time";
/** About a second of work, so that it can be caught in the middle. */
const LONG =
  "preset=balanced&vary.noise=0:0.8:0.1&replicates=8&steps=4000&every=2000&metrics=spread,hash";

const status = (page) => page.locator(".run-bar [role=status]");
const figure = (page) => page.locator("flock-figure canvas").first();
const pairsOf = async (page) => new URLSearchParams(await sim(page, (sim) => sim.link));
const rowsOf = (table) => table.toString().trim().split("\n").slice(1);

async function finish(page, press = "Run") {
  await button(page, press).click();
  await status(page).getByText("Finished").waitFor();
}

async function saved(page, name) {
  await button(page, "Export").click();
  return (await downloaded(page, name)).bytes.toString();
}

test("the browser writes the same tables and figure as the command line", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "flockwork-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cli("sweep", SMALL, "--out", folder, "--samples");
  const page = await openApp(t, SMALL);
  await status(page)
    .getByText(/^48 runs · about \d+ seconds?$/)
    .waitFor();
  await finish(page);
  for (const name of ["runs.csv", "summary.csv", "samples.csv", "nn_mean.svg"]) {
    assert.equal(await saved(page, name), readFileSync(join(folder, name), "utf8"), name);
  }
});

test("a sweep stops, exports its coarse runs, survives a look at one, and resumes", async (t) => {
  const page = await openApp(t, LONG);
  await page.getByLabel("Workers").selectOption("2");
  // Stop is pressed from inside the page, so that a slow test cannot miss the moment.
  await page.locator(".run-bar").evaluate(async (bar) => {
    bar.querySelector("button").click();
    while (!/\b([6-9]|\d\d) of 72 runs · about .* left/.test(bar.textContent)) {
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    bar.querySelector("button").click();
  });
  await eventually(() => page.workers().length === 0);
  const stopped = await status(page).textContent();
  const [whole, some] = [cli("sweep", LONG), rowsOf(await saved(page, "runs.csv"))];
  assert.match(stopped, new RegExp(`^Stopped at ${some.length} of 72 runs`));
  assert.ok(some.length < 72 && some.every((row) => rowsOf(whole).includes(row)));
  const isThere = (noise) => some.some((row) => row.startsWith(`${noise},0,`));
  assert.ok(["0", "0.8", "0.4"].filter(isThere).length >= 2, "the ends and the middle come first");

  await eventually(async () => (await inkOn(figure(page))) > 0);
  await figure(page).press("ArrowRight");
  await figure(page).press("Enter");
  await page.locator("flock-arena").waitFor();
  await page.goBack();
  assert.equal(await status(page).textContent(), stopped);
  await finish(page, "Resume");
  assert.equal(await saved(page, "runs.csv"), whole);
});

test("a click on a cell opens exactly the run of its row", async (t) => {
  const link =
    "preset=balanced&vary.cohesion=0,1&vary.alignment=0,2&replicates=3&steps=50&burn_in=49&metrics=spread,hash&plot=map";
  const page = await openApp(t, `${link}&theme=dark`);
  await finish(page);
  await page.getByRole("spinbutton", { name: "Replicate", exact: true }).fill("2");
  await page.keyboard.press("Enter");
  const { width, height } = await figure(page).boundingBox();
  const topRight = { position: { x: 0.62 * width, y: 0.3 * height } };
  await eventually(async () => {
    await figure(page).hover(topRight);
    return page.getByText("Cohesion 1").isVisible();
  });
  await figure(page).click(topRight);
  await sim(page, (sim) => sim.ready);
  await sim(page, (sim) => sim.pause());

  const row = rowsOf(cli("sweep", link)).find((row) => row.startsWith("1,2,2,"));
  const opened = await pairsOf(page);
  const keys = ["cohesion", "alignment", "seed", "theme"].map((key) => opened.get(key));
  assert.deepEqual(keys, ["1", "2", row.split(",")[3], "dark"]);
  assert.ok(opened.get("step") >= 50, "it opens at the first sample");
  const replay = row.split('"')[1].replace("&steps=50", "");
  const { step, hash } = await snapshot(page);
  assert.equal(hash, nativeHash(`${replay}&step=${step}`));
});

test("the form builds a sweep from a run, and the address follows", async (t) => {
  const page = await openApp(t, "preset=balanced&n=12&paused=1");
  await button(page, "Experiments").click();
  const type = async (box, text) => {
    await box.fill(text);
    await box.press("Enter");
  };
  await button(page, "Stop varying Separation").click();
  await page.getByLabel("Vary a parameter…").selectOption("noise");
  const noise = page.getByRole("group", { name: "Noise" });
  await type(noise.getByLabel("To", { exact: true }), "99");
  await page.getByRole("alert").getByText("from 0 to 10").waitFor();
  await type(noise.getByLabel("To", { exact: true }), "0.4");
  await page.getByLabel("Vary a parameter…").selectOption("preset");
  await page.getByLabel("Cohesion-heavy").uncheck();
  await page.getByRole("group", { name: "Preset" }).getByRole("combobox").selectOption("plot.row");
  await type(page.getByLabel("Replicates"), "2");
  await page.getByLabel("PAM groups").check();
  await page.getByLabel("Drift").check();

  const pairs = Object.fromEntries(await pairsOf(page));
  assert.equal(pairs["vary.noise"], "0:0.4:0.2");
  assert.equal(pairs["vary.preset"], "balanced,separation-heavy,alignment-heavy");
  assert.deepEqual([pairs.n, pairs["plot.row"]], ["12", "preset"]);
  assert.match(pairs.figures, /pam_groups,pam_groups.drift,pam_silhouette/);
  await eventually(() => page.url().includes("drift"));
  await finish(page);
  assert.equal(await saved(page, "runs.csv"), cli("sweep", page.url()));
  await button(page, "Back to the lab").click();
  assert.equal((await pairsOf(page)).get("n"), "12");
});

test("the form sets a density in place of a size, and draws Binder's cumulant as the command does", async (t) => {
  const sizes = "model=vicsek&size=2&vary.n=16,36&replicates=2&steps=30&metrics=polarization";
  const page = await openApp(t, sizes);
  await page.getByLabel("Set a parameter…").selectOption("density");
  await page.getByRole("spinbutton", { name: "Density" }).fill("4");
  await page.keyboard.press("Enter");
  await page.getByLabel("Binder's cumulant").check();
  await page.getByLabel("Scales").selectOption("x");
  await finish(page);
  const pairs = await pairsOf(page);
  assert.deepEqual([pairs.get("size"), pairs.get("plot.log")], [null, "x"]);
  assert.match(await saved(page, "runs.csv"), /n=36&size=3&/);
  const folder = mkdtempSync(join(tmpdir(), "flockwork-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cli("sweep", `${pairs}`, "--out", folder);
  const summary = readFileSync(join(folder, "summary.csv"), "utf8");
  assert.match(summary, /polarization\.binder\.ci_high,/);
  assert.equal(await saved(page, "summary.csv"), summary);
});

test("a sweep made from a run keeps the run's obstacles, until they are removed", async (t) => {
  const page = await openApp(t, "obstacle.rock=circle,160,160,30&paused=1");
  await button(page, "Experiments").click();
  await page.getByText("1 placed thing").waitFor();
  assert.equal((await pairsOf(page)).get("obstacle.rock"), "circle,160,160,30");
  await button(page, "Remove the placed things").click();
  assert.equal((await pairsOf(page)).get("obstacle.rock"), null);
});

test("every study shows each full figure at once, labeled as precomputed", async (t) => {
  const page = await openApp(t, "paused=1&seed=3");
  await button(page, "Experiments").click();
  const cards = await page.locator(".study button").count();
  assert.equal(cards, readdirSync("studies").length);
  for (let card = 0; card < cards; card++) {
    await page.locator(".study button").nth(card).click();
    const study = (await pairsOf(page)).get("study");
    await page.getByText(/^Precomputed at full size/).waitFor();
    assert.ok(await page.locator(".study p").first().isVisible());
    const files = readdirSync(`studies/${study}`).filter((file) => file.endsWith(".svg"));
    const [, count] = readFileSync(`studies/${study}/plots.txt`, "utf8").match(/replicates=(\d+)/);
    const runs = new RegExp(count === "1" ? " one run$" : ` ${count} runs$`);
    for (const name of files.map((file) => file.slice(0, -4))) {
      await page.getByLabel("Figure", { exact: true }).selectOption(name);
      assert.doesNotMatch(await figure(page).getAttribute("aria-label"), /So far/);
      await figure(page).press("ArrowRight");
      assert.match(await page.locator(".readout b").textContent(), runs, `${study} ${name}`);
    }
  }
});

test("a precomputed study can be run again, and gives its stored summary", async (t) => {
  const page = await openApp(t, "study=four-weightings&scale=full");
  await finish(page, "Run again");
  assert.equal(await page.getByText("Precomputed").count(), 0);
  for (const name of ["summary.csv", "polarization.time.svg"]) {
    assert.equal(await saved(page, name), readFileSync(`studies/four-weightings/${name}`, "utf8"));
  }
});

test("a sweep past the browser's limit is refused, with a command that works", async (t) => {
  const page = await openApp(t, "vary.n=1:100:1&replicates=501&steps=1&title=it's+$HOME");
  const message = await page.getByRole("alert").textContent();
  assert.match(message, /has 50100 runs; a browser takes at most 50000/);
  const [, link] = message.match(/flockwork sweep '([^']*)' --out results$/);
  assert.match(cli("sweep", link, "--plan"), /\n100,501,50100,/);
  assert.equal(await button(page, "Run").count(), 0);
  await eventually(() => page.workers().length === 0);
});

test("a bad link gets the core's message, as text", async (t) => {
  const page = await openApp(t, "vary.nois=<img src=x>,2");
  assert.match(await page.getByRole("alert").textContent(), /<img src=x>.*Did you mean "noise"/);
  await button(page, "Stop varying nois").click();
  await button(page, "Run").waitFor();
  await sim(page, (sim) => Object.assign(sim, { scenario: "study=nothing" }).ready);
  assert.match(await page.getByRole("alert").textContent(), /four-weightings/);
});

test("a link opens as a sweep exactly when the command line takes it for one", async (t) => {
  const page = await newTab(t);
  for (const [end, isSweep] of [
    ["#N=5&STEPS=1&VARY.NOISE=0,1", true],
    ["#n=5&amp;steps=1&amp;figures=spread.", true],
    ["#n%3D5%26steps%3D1%26replicates%3D2", true],
    ["?scale=2#n=5&steps=1", false],
    ["#n=5&steps=1&note=vary.noise=1", false],
  ]) {
    const url = `${site.app}/${end}`;
    await page.goto("about:blank");
    await page.goto(url);
    await page.locator(isSweep ? ".run-bar" : "flock-arena").waitFor();
    const { stderr } = spawnSync(process.env.FLOCKWORK_CLI, ["run", url], { encoding: "utf8" });
    assert.equal(/flockwork sweep/.test(stderr), isSweep, `${end}: ${stderr}`);
  }
});

test("a sweep of endless runs leaves the page working, and stops at once", async (t) => {
  const page = await openApp(t, "n=3000&replicates=4&steps=1000000000&every=1000000000");
  await status(page)
    .getByText(/about [\d,]+ days/)
    .waitFor();
  await button(page, "Run").click();
  await eventually(async () => (await page.getByRole("progressbar").getAttribute("value")) > 0);
  await button(page, "Studies").click();
  await button(page, "Stop").click();
  await eventually(() => page.workers().length === 0);
});

test("in a sandboxed frame, a table is offered as text", async (t) => {
  const link = "vary.n=3,4&steps=5&metrics=spread";
  const page = await newTab(t);
  const size = 'width="1200" height="680"';
  await page.goto(
    hostPage(`<iframe sandbox="allow-scripts" ${size} src="${site.app}/#${link}"></iframe>`),
  );
  const frame = page.frameLocator("iframe");
  await finish(frame);
  await button(frame, "Export").click();
  await button(frame, "runs.csv").click();
  assert.equal(
    await frame.getByRole("textbox", { name: "runs.csv" }).inputValue(),
    cli("sweep", link),
  );
});

test("on a phone nothing sticks out, and a tap reads a point before it opens it", async (t) => {
  const page = await openApp(t, "study=couzin-states", { viewport: PHONE, hasTouch: true });
  for (const tab of ["Set up", "Export", "Studies"]) {
    await button(page, tab).tap();
    const overflow = await page.locator(".experiments").evaluate((view) => view.scrollWidth);
    assert.equal(overflow, PHONE.width, tab);
  }
  await figure(page).tap();
  await page.getByRole("button", { name: "Open replicate" }).tap();
  await page.locator("flock-arena").waitFor();
  assert.equal((await pairsOf(page)).get("model"), "couzin");
});

test("on a phone, errors and Run stay in view from the form, and a picture is handed in", async (t) => {
  const link = "vary.n=5,6,7&replicates=2&steps=5&metrics=spread";
  const page = await openApp(t, link, { viewport: PHONE, hasTouch: true });
  const assertInView = async (part) => {
    const { y, height } = await part.boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.height, `${part} is at ${y}`);
  };
  for (const [steps, shown] of [
    ["many", page.getByRole("alert")],
    ["9", button(page, "Run")],
  ]) {
    await page.getByLabel("Steps", { exact: true }).fill(steps);
    await page.getByLabel("Title").tap();
    await assertInView(shown);
  }
  await finish(page);
  await assertInView(figure(page));
  await button(page, "Export").tap();
  const { bytes } = await downloaded(page, "spread.png");
  assert.match(bytes.toString("latin1"), /^.PNG.*tEXtSource\0http.*&steps=9&/s);
  const copy = await page.evaluateHandle(async (bytes) => {
    const image = await createImageBitmap(
      new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))]),
    );
    const canvas = new OffscreenCanvas(image.width, image.height);
    canvas.getContext("2d").drawImage(image, 0, 0);
    return canvas;
  }, bytes.toString("base64"));
  assert.ok((await inkOn(copy)) > 1000);
});

test("the keyboard alone runs a sweep and walks its points", async (t) => {
  const page = await openApp(t, "vary.n=5,6,7&steps=5&metrics=spread");
  const tabTo = (target) =>
    eventually(async () => {
      await page.keyboard.press("Tab");
      return target.evaluate((element) => element.matches(":focus"));
    });
  await tabTo(button(page, "Run"));
  await page.keyboard.press("Enter");
  await eventually(async () => !/So far/.test(await figure(page).getAttribute("aria-label")));
  await tabTo(figure(page));
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"])
    await page.keyboard.press(key);
  assert.match(await page.locator(".readout").textContent(), /Spread [\d.]+ over one runBoids 6/);
  await page.keyboard.press("Enter");
  assert.equal((await pairsOf(page)).get("n"), "6");
});
