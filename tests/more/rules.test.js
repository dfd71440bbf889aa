// What the page shows of a written rule: its picture, its workings and its end.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "../support/accessibility.js";
import { arena, button, eventually, inkOn, linkOf, openApp, sim } from "../support/browser.js";
import { onScreen, painted } from "../support/hands.js";
import { ruled } from "../support/rules.js";

const card = (page) => page.getByRole("region", { name: "Selected agent" });

/** The mean of red, green and blue at a point of the world. */
async function lightnessAt(page, point) {
  const read = (canvas, [x, y]) => {
    const { left, top } = canvas.getBoundingClientRect();
    const [red, green, blue] = canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data;
    return (red + green + blue) / 3;
  };
  return arena(page).evaluate(read, await onScreen(page, point));
}

test("the card gives each name's value, and whom each sum counted", async (t) => {
  const rule = `start pos = (10 + 2 * id, 50); start vel = zero; twice = 2 * id
    pull = sum(offset within 4.5 where other.id != 6); remove when id == 3`;
  const page = await openApp(t, ruled(rule, "step=1&paused=1"));
  await page.mouse.click(...(await onScreen(page, [20, 50, 0])));
  await card(page).getByText("agent 5").waitFor();
  assert.match(await card(page).innerText(), /twice\s+10\s+pull\s+2, 0\s.*sum\(offset.*\s+2$/s);
  await card(page).getByRole("button", { name: "sum(offset" }).click();
  assert.equal(await page.locator(".counted").innerText(), "4, 7");
  await assertAccessible(page, "with a card");
});

test("a run that reaches infinity stops at its line, agent and step, and keeps its link", async (t) => {
  const rule =
    "start fuel = 5 + abs(id - 3)\nthrust = 1 / fuel\nnext fuel = fuel - 1\nnext vel = thrust * unit(vel)";
  const page = await openApp(t, ruled(rule, "paused=1"));
  await assert.rejects(
    sim(page, (sim) => sim.advance(50)),
    /stopped at step 5: line 4.*agent 3/,
  );
  assert.match(await page.getByRole("alert").innerText(), /It comes from line 2 \(thrust\)/);
  assert.equal(await page.locator(".wrong-line").innerText(), "thrust = 1 / fuel");
  assert.match(await linkOf(page), /rule=start.*step=5/);
  await button(page, "Inspect agent 3").click();
  await card(page).getByText("fuel").first().waitFor();
  assert.match(await card(page).innerText(), /fuel\s+0\s+thrust\s+not finite/);
  assert.equal(await page.locator(".wrong-line").count(), 1);
});

test("the ground is lighter where it is higher, in either theme", async (t) => {
  for (const theme of ["light", "dark"]) {
    const rule = "start pos = zero; start vel = zero; draw ground = pos.x > 50 and pos.y < 50";
    const page = await openApp(t, ruled(rule, `paused=1&theme=${theme}`));
    const [high, ...low] = await Promise.all(
      [
        [75, 25],
        [25, 25],
        [75, 75],
      ].map((point) => lightnessAt(page, [...point, 0])),
    );
    assert.ok(high > Math.max(...low) + 20, `${theme}: ${high} against ${low}`);
  }
});

test("sizes show in 2D and 3D, with few agents and many", async (t) => {
  const page = await openApp(t, "paused=1");
  for (const world of ["n=40", "n=2600&zoom=9", "dimensions=3", "dimensions=3&boundary=open"]) {
    const inks = [];
    for (const size of [1, 2, 0]) {
      const link = ruled(`draw size = ${size}`, `${world}&paused=1&theme=light`);
      await sim(page, (sim, scenario) => void Object.assign(sim, { scenario }), link);
      await painted(page);
      inks.push(await inkOn(arena(page)));
    }
    assert.ok(inks[1] > 2 * inks[0] && inks[0] > 50 && !inks[2], `${world}: ${inks}`);
  }
});

test("in open space the view stays with the group, and outlasts it", async (t) => {
  const rule = "start pos = (id, 0); next vel = (50, 20); remove when step == 1000";
  const page = await openApp(t, ruled(rule, "boundary=open&step=900&paused=1"));
  const { x, width } = await arena(page).boundingBox();
  const [first] = await onScreen(page, [45_000, 18_000, 0]);
  const [last, y] = await onScreen(page, [45_039, 18_000, 0]);
  assert.ok(x < first && last < x + width && last - first > width / 2, `${[first, last]}`);
  await page.mouse.click(last, y);
  await card(page).getByText("agent 39").waitFor();
  await sim(page, (sim) => sim.advance(200));
  await page.getByText("Nobody is left", { exact: true }).waitFor();
});

test("the gallery's library has pictures, and opens a rule beside its flock", async (t) => {
  const page = await openApp(t, "paused=1");
  await button(page, "Gallery").click();
  await button(page, "Flocks and schools").click();
  const entry = page.locator('.card[href*="model=custom&preset="]').first();
  await eventually(async () => (await inkOn(entry.locator("canvas"))) > 200);
  await entry.click();
  await page.locator(".cm-content .is-keyword").getByText("param").first().waitFor();
});
