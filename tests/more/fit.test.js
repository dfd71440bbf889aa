// Fitting in the page finds what made the tracks, as the command does, and says when nothing could have.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible } from "../support/accessibility.js";
import {
  arena,
  button,
  cli,
  downloaded,
  eventually,
  linkOf,
  openApp,
  PHONE,
} from "../support/browser.js";
import { box, linkComesTo, list, type } from "../support/hands.js";

const folder = mkdtempSync(join(tmpdir(), "flockwork-"));
after(() => rmSync(folder, { recursive: true }));

/** The tracks of a run, from a seed that no fit here uses. */
function filmed(name, link) {
  const path = join(folder, name);
  cli("run", `${link}&seed=77&steps=1500&every=10&metrics=hash`, "--tracks", path);
  return path;
}

const choose = (page, path) => page.locator("input[type=file]").setInputFiles(path);
const verdict = (page) => page.locator(".verdict");

async function finish(page) {
  await button(page, "Run").click();
  await page.getByText(/^Finished/).waitFor();
}

test("from the tracks to the noise that made them, beside them, and back", async (t) => {
  const file = filmed("school.csv", "model=vicsek&n=60&size=4&noise=3");
  const page = await openApp(t, "model=vicsek&size=4&paused=1");
  await button(page, "Tracks").click();
  await choose(page, file);
  await button(page, "Fit a model").click();
  assert.equal(await box(page, "Particles").inputValue(), "60");
  await page.getByRole("checkbox", { name: "Milling" }).uncheck();
  await finish(page);
  await verdict(page).getByText("The best fit is noise=3,").waitFor();
  assert.equal(await verdict(page).locator(".notice").count(), 0);
  await assertAccessible(page);

  await button(page, "Export").click();
  const command = await page.getByRole("textbox", { name: "Command" }).inputValue();
  const [, link] = command.match(/^flockwork fit '(.*)' school\.csv/);
  assert.equal(`${(await downloaded(page, "fit.csv")).bytes}`, cli("fit", link, file));
  await button(page, "Fit").click();

  await eventually(() => page.url().includes("figures=fit"));
  await page.reload();
  await button(page, "Open the best beside the tracks").click();
  await linkComesTo(page, /noise=3&.*view=beside/);
  await eventually(async () => (await arena(page).count()) === 2);
  await button(page, "Experiments").click();
  await verdict(page).getByText("The best fit is noise=3,").waitFor();
});

test("two parameters of a typed rule are recovered, from a fit's link and on a phone", async (t) => {
  const rule =
    "param pull = 0.02 in 0..1\nparam kick = 0.1 in 0..1\n" +
    "next vel = 0.8 * vel + pull * (average(pos) - pos) + kick * random_direction()";
  const world = `model=custom&${new URLSearchParams({ rule })}&n=30&boundary=open&size=2`;
  const file = filmed("swarm.csv", `${world}&my.pull=0.04&my.kick=0.3`);
  const grid = "vary.my.pull=0.02,0.04,0.08&vary.my.kick=0.2:0.4:0.1&replicates=2";
  const link = `${world}&${grid}&steps=600&burn_in=100&every=10&metrics=spread,speed_mean&figures=fit`;
  const page = await openApp(t, link, { viewport: PHONE, hasTouch: true });
  await choose(page, file);
  await button(page, "Fit a model").click();
  await finish(page);
  await verdict(page).getByText("The best fit is my.pull=0.04, my.kick=0.3,").waitFor();
  assert.ok(await page.locator(".experiments").evaluate((it) => it.scrollWidth <= it.clientWidth));
});

test("a model that cannot match is called far, and a constant metric is refused", async (t) => {
  // In open space: the page is not told of a torus, whose seam would cut a mill apart.
  const rule = "next vel = unit(rotate(-pos, 1.4) + random_direction())";
  const world = new URLSearchParams({ model: "custom", boundary: "open", n: 100, size: 20, rule });
  const file = filmed("mill.csv", `${world}`);
  const page = await openApp(t, "n=20&paused=1");
  await button(page, "Tracks").click();
  await choose(page, file);
  await button(page, "Fit a model").click();
  await list(page, "Model").selectOption("vicsek");
  await type(box(page, "Replicates"), "1");
  await finish(page);
  assert.match(await verdict(page).innerText(), /Even the best is far from the data: its milling/);
  const figure = page.locator("flock-figure canvas");
  await eventually(async () => /far from the data/.test(await figure.getAttribute("aria-label")));
  await figure.press("ArrowRight");
  await figure.press("Enter");
  await linkComesTo(page, /view=beside/);
  await page.goBack();

  await button(page, "Set up").click();
  await page.getByRole("checkbox", { name: "Mean speed" }).check();
  await page.getByRole("alert").getByText("speed_mean is the same in every frame").waitFor();
  await page.getByRole("checkbox", { name: "Fit to tracks" }).uncheck();
  assert.doesNotMatch(await linkOf(page), /figures=fit/);
  assert.equal(await page.getByRole("alert").count(), 0);
});
