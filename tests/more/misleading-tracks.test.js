// Files whose clocks, units or gaps can mislead: the page gives what the command gives.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { button, cli, downloaded, openApp, sim } from "../support/browser.js";

const fault = (name) => fileURLToPath(new URL(`../faults/${name}`, import.meta.url));

async function open(t, name) {
  const page = await openApp(t, "n=30&paused=1");
  await button(page, "Tracks").click();
  await page.locator("input[type=file]").setInputFiles(fault(name));
  await page
    .getByText(/^Read as/)
    .first()
    .waitFor();
  return page;
}

for (const [name, fps, metric, right] of [
  ["velocity_per_second.csv", "10", "speed_mean", 1.5],
  ["sec30.csv", "30", "speed_mean", 60],
  ["dlc_parts.csv", "", "speed_mean", 2],
  ["torus_without_size.csv", "", "speed_mean", 1],
  ["manual_tracking.csv", "", "nn_mean", 4],
  ["metres.csv", "", "groups", 2],
]) {
  test(`${name} has ${metric} ${right}, as in the command`, async (t) => {
    const page = await open(t, name);
    if (fps) {
      const box = page.getByRole("spinbutton", { name: "Frame rate", exact: true });
      await box.fill(fps);
      await box.press("Enter");
    }
    await sim(page, (sim) => sim.ready);
    await button(page, "Export").click();
    const table = `${(await downloaded(page, "metrics.csv")).bytes}`;
    assert.equal(table, cli("measure", fault(name), ...(fps ? ["--fps", fps] : [])));
    const [header, ...rows] = table
      .trim()
      .split("\n")
      .map((row) => row.split(","));
    for (const row of rows)
      assert.ok(Math.abs(row[header.indexOf(metric)] / right - 1) < 0.01, row.join());
  });
}

test("the timeline marks a gap in which nobody is seen", async (t) => {
  const page = await open(t, "dlc_gap.csv");
  await page.locator('[title*="a gap, with nobody seen"]').first().waitFor({ state: "attached" });
});

test("a file with no header is read once its proposed columns are taken", async (t) => {
  const page = await openApp(t, "n=30&paused=1");
  await button(page, "Tracks").click();
  const rows = [0, 1, 2, 3].flatMap((at) => [1, 2].map((id) => `${at} ${id} ${2 * at} ${4 * id}`));
  const file = { name: "pair.txt", mimeType: "text/plain", buffer: Buffer.from(rows.join("\n")) };
  await page.locator("input[type=file]").setInputFiles(file);
  await page.getByText(/The file has no header/).waitFor();
  await button(page, "Take these columns").click();
  await page
    .getByText(/^Read as/)
    .first()
    .waitFor();
  const { metrics } = await sim(page, (sim) => sim.snapshot());
  assert.deepEqual([metrics.speed_mean, metrics.nn_mean], [2, 4]);
});
