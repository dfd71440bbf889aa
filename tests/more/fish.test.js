// The aquarium on the page: steering, feeding, minds and cameras.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "../support/accessibility.js";
import {
  arena,
  assertReplays,
  button,
  eventually,
  linkOf,
  openApp,
  sim,
  snapshot,
} from "../support/browser.js";

const SMALL = { viewport: { width: 760, height: 560 } };

const advance = (page, steps) => sim(page, (sim, steps) => sim.advance(steps), steps);

const picture = (page) => arena(page).evaluate((canvas) => canvas.toDataURL());

test("keys and turn buttons steer the solo fish, and all replays", async (t) => {
  const page = await openApp(t, "model=fish&preset=solo&step=100&paused=1", SMALL);
  await page.keyboard.down("ArrowLeft");
  await advance(page, 30);
  await page.keyboard.up("ArrowLeft");
  await button(page, "Turn right 45°").click();
  await advance(page, 10);
  await button(page, "Turn right 45°").click();
  assert.match(
    await linkOf(page),
    /100\.bend=0\.18&at\.130\.bend=0&at\.130\.turn=-45&at\.140\.turn=-90/,
  );
  await assertReplays(page);
});

test("clicks drop food and a predator into the tank, and both replay", async (t) => {
  const page = await openApp(t, "model=fish&n=8&predators=0&feeding=0&step=50&paused=1", SMALL);
  await button(page, "Food").click();
  await arena(page).click();
  await button(page, "Predator").click();
  await arena(page).click();
  assert.match(await linkOf(page), /at\.50\.food\.1=pinch,.*at\.50\.predator\.1=hunter,/);
  await advance(page, 900);
  const { metrics } = await snapshot(page);
  assert.ok(metrics.meals > 0);
  await assertReplays(page);
});

test("the inspector lights the path that decided, and says when its fish is eaten", async (t) => {
  const scene = "n=2&predators=0&pacifist_share=0&control=manual&effort=0&rocks=0&restocking=0";
  const page = await openApp(
    t,
    `model=fish&${scene}&predator.a=hunter,-4,0,4.8,0&step=20&paused=1`,
    SMALL,
  );
  const card = page.getByRole("region", { name: "Selected agent" });
  const select = async (name) => {
    while (!(await card.getByRole("heading", { name }).count())) {
      await arena(page).press("Enter");
      await snapshot(page);
    }
  };
  await select("fish 2");
  const path = await card.getByRole("listitem").allTextContents();
  assert.deepEqual(
    path.map((line) => line.split("?")[1]),
    ["no", "no", "no", "yes", ""],
  );
  assert.match(await card.textContent(), /predator.*Hunger\s*1\.00.*Eating/s);
  await assertAccessible(page);
  await select("fish 0");
  await advance(page, 400);
  await card.getByText("not in the world").waitFor();
  await select("fish 2");
});

test("each camera, and the X-ray, gives a picture of its own", async (t) => {
  const page = await openApp(t, "model=fish&n=6&step=200&paused=1", SMALL);
  const seen = new Set();
  const choices = ["Orbit", "Its eye", "Follow", "Ride"].map((label) => ["Camera", label]);
  for (const [list, label] of [...choices, ["Color by", "X-ray"]]) {
    const before = await picture(page);
    await page.getByLabel(list).selectOption({ label });
    await eventually(async () => (await picture(page)) !== before);
    seen.add(await picture(page));
  }
  assert.equal(seen.size, 5);
  assert.match(await linkOf(page), /color=xray&camera=ride/);
});
