// Fields, births and ends in the page: their pictures, legends, charts, cards and exports.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible } from "../support/accessibility.js";
import {
  arena,
  button,
  cli,
  downloaded,
  eventually,
  inkOn,
  linkOf,
  nativeHash,
  openApp,
  sim,
  snapshot,
} from "../support/browser.js";

const ruleLink = (rule, pairs) => `model=custom&${new URLSearchParams({ rule })}&${pairs}&paused=1`;

/** Gives the color of the arena at shares of the world's side, from its lower left corner. */
function colorAt(page, across, up) {
  return arena(page).evaluate(
    (canvas, [across, up]) => {
      const side = Math.min(canvas.width, canvas.height);
      const [x, y] = [
        canvas.width / 2 + (across - 0.5) * side,
        canvas.height / 2 - (up - 0.5) * side,
      ];
      return [...canvas.getContext("2d").getImageData(x, y, 1, 1).data];
    },
    [across, up],
  );
}

test("each layer of the ground lies where its field is, in its color, with its name", async (t) => {
  const rule = `field a = pos.x < 5 and pos.y < 5; field b = pos.x > 15 and pos.y > 15
    draw ground = a as "<b>Low</b>" red, b as "High" blue; draw size = 0`;
  const page = await openApp(t, ruleLink(rule, "n=1&size=20&boundary=walls&theme=light"));
  await page.locator(".legend").getByText("<b>Low</b>").waitFor();
  await eventually(async () => {
    const [low, high, bare] = [
      await colorAt(page, 0.15, 0.18),
      await colorAt(page, 0.85, 0.85),
      await colorAt(page, 0.15, 0.85),
    ];
    return low[0] > low[2] + 30 && high[2] > high[0] + 30 && bare[0] > 200;
  });
});

test("the immune keep their color once nobody is ill", async (t) => {
  const page = await openApp(t, "model=custom&preset=infection&n=200&size=20&step=600&paused=1");
  assert.equal((await snapshot(page)).metrics["my.prevalence"], 0);
  assert.deepEqual(await page.locator(".legend .named").allInnerTexts(), ["Well", "Ill", "Immune"]);
  const shades = await sim(page, (sim) => [...new Set(sim.players.run.source.frame[0].shades)]);
  assert.ok(shades.includes(2) && !shades.includes(1), `${shades}`);
});

test("wolves play, scrub and compare with the command's hash, and have their plots", async (t) => {
  const page = await openApp(t, "model=custom&preset=wolves&n=200&size=50&b.my.regrowth=0.06");
  await eventually(async () => (await sim(page, (sim) => sim.players.run.source.reached)) > 30);
  await button(page, "Pause").click();
  const step = page.getByRole("spinbutton", { name: "Step", exact: true });
  await step.fill("20");
  await step.press("Enter");
  const { hash, metrics } = await snapshot(page);
  assert.equal(hash, nativeHash(await linkOf(page)));
  const figures = page.locator("flock-charts figure");
  assert.deepEqual(await figures.locator(".name").allInnerTexts(), [
    "Sheep, Wolves",
    "Wolves against Sheep",
  ]);
  await figures.first().getByText(`Wolves B ${metrics["b.my.wolves"]}`).waitFor();
  for (const canvas of await figures.locator("canvas").all()) assert.ok((await inkOn(canvas)) > 50);
  await assertAccessible(page);
});

test("a card shows the field underfoot and whom the agent chose, and a histogram counts", async (t) => {
  const rule =
    "field food = 7; guide = one(highest other.id); draw line = guide; histogram ids = id where id > 1";
  const page = await openApp(t, ruleLink(rule, "n=9&size=20&select=0"));
  const names = page.getByRole("group", { name: "Names" });
  await names.getByText("agent 8").waitFor();
  assert.match(await names.innerText(), /food\s+7/);
  await page.locator("flock-charts").getByText("7 agents").waitFor();
});

test("a run that ends says so with no error, and exports what the command writes", async (t) => {
  const rule =
    "start energy = id; next energy = energy + 1; birth when step == 3; end when step == 15";
  const page = await openApp(t, ruleLink(rule, "n=3"));
  await sim(page, (sim) => sim.advance(40));
  await page.getByRole("status").getByText("The run ended at step 15").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.equal((await snapshot(page)).step, 15);

  await button(page, "Share").click();
  await button(page.getByRole("dialog"), "Export").click();
  await page.getByLabel("The rule's values in the tracks").fill("energy");
  const folder = mkdtempSync(join(tmpdir(), "flockwork-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "tracks.csv");
  cli(
    "run",
    ruleLink(rule, "n=3"),
    "--steps=40",
    "--every=10",
    "--tracks",
    file,
    "--values=energy",
  );
  assert.match(readFileSync(file, "utf8"), /,my\.energy\n.*^15,5,.*,17\n$/ms);
  assert.equal(`${(await downloaded(page, "Tracks CSV")).bytes}`, readFileSync(file, "utf8"));
});
