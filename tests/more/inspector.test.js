// The selected agent's card says what then happens, and a run that goes wrong says so.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { cli, openApp } from "../support/browser.js";
import { box, type } from "../support/hands.js";

const card = (page) => page.getByRole("region", { name: "Selected agent" });

test("the card gives the turn that the tracks then show", async (t) => {
  const link = "model=zones&preset=directed&noise=0";
  const page = await openApp(t, `${link}&step=200&paused=1&select=35`);
  const turn = await card(page).getByLabel("Next turn").innerText();
  const [, asked, taken, side] = turn.match(/To the sum\s+([\d.]+)° \w+\s+Taken\s+([\d.]+)° (\w+)/);
  const folder = mkdtempSync(join(tmpdir(), "flockwork-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cli("run", link, "--steps", "201", "--tracks", join(folder, "tracks.csv"));
  const rows = readFileSync(join(folder, "tracks.csv"), "utf8").split("\n");
  const [before, after] = [200, 201].map((step) => {
    const [vx, vy] = rows
      .find((row) => row.startsWith(`${step},35,`))
      .split(",")
      .slice(-2);
    return (Math.atan2(vy, vx) * 180) / Math.PI;
  });
  const seen = Math.abs(after - before).toFixed(1);
  assert.deepEqual([asked, taken, side], [seen, seen, after > before ? "left" : "right"]);
});

test("the card and the zone diagram tell counts from radii", async (t) => {
  const page = await openApp(t, "model=fish&preset=school&paused=1&select=0");
  assert.match(
    await card(page).innerText(),
    /Neighbors\s+count\s+Fish in sight to [\d.]+ lengths\s+\d+/,
  );
  assert.match(
    await page.locator("flock-zone-diagram").innerText(),
    /Radii, in lengths\s+Fish in sight/,
  );
});

test("a bird at the edge of space draws a warning, which goes on scrubbing back", async (t) => {
  const flight = "model=reynolds&n=1&max_speed=100&agility=5&goal.a=direction,1,0,0&migration=1";
  const page = await openApp(t, `${flight}&step=158000&paused=1&charts=group_speed`);
  const warning = page.getByRole("alert").getByText("edge of space");
  await warning.waitFor();
  await type(box(page, "Step"), "157000");
  await warning.waitFor({ state: "detached" });
});
