// Obstacles, goals and the pointer on the page, and the 3D scene around them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "../support/accessibility.js";
import {
  arena,
  assertReplays,
  button,
  eventually,
  inkOn,
  linkOf,
  openApp,
  playsPast,
  sim,
  snapshot,
  stepOf,
} from "../support/browser.js";
import { drag, onScreen } from "../support/hands.js";

for (const [model, label, kind] of [
  ["boids", "Circle", "circle"],
  ["reynolds", "Sphere", "sphere"],
]) {
  test(`${model}: an obstacle is added, dragged, typed and removed mid-run, and all replays`, async (t) => {
    const page = await openApp(t, `model=${model}&n=60&step=20&paused=1`);
    const placed = async (step) =>
      new URLSearchParams(await linkOf(page)).get(`at.${step}.obstacle.1`)?.split(",");
    await eventually(() => inkOn(arena(page)));
    await button(page, "World").click();
    await button(page, `Add ${label}`).press("Enter");
    const added = await placed(20);
    assert.equal(added[0], kind);

    await sim(page, (sim) => sim.advance(1));
    const center = [1, 2, 3].map((at) => (at < 3 || kind === "sphere" ? Number(added[at]) : 0));
    await drag(page, await onScreen(page, center), [120, 0]);
    assert.ok(Number((await placed(21))[1]) > Number(added[1]) + 2);
    await assertReplays(page);

    const editor = page.getByRole("group", { name: `${label} 1` });
    await editor.getByLabel("radius").fill("-1");
    await page.keyboard.press("Enter");
    assert.match(await page.getByRole("alert").textContent(), /radius must be/);
    await editor.getByLabel("radius").fill("5");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
    assert.equal((await placed(61)).at(-1), "6");
    await assertReplays(page);

    await button(page, "Add Goal").press("Enter");
    await page.getByText("When, whom and where").click();
    await page.getByLabel("last id").fill("9");
    await page.keyboard.press("Enter");
    assert.match(await linkOf(page), /at\.101\.goal\.1=point,[-\d.,]+,0,1000000000,0,9&/);
    await assertAccessible(page, "the World tab");
    await button(page, `Remove ${label} 1`).press("Enter");
    assert.deepEqual(await placed(101), ["none"]);
    await assertReplays(page);
  });
}

test("the pointer scares while it is pressed, and that replays", async (t) => {
  const page = await openApp(t, "n=100");
  await button(page, "World").click();
  await button(page, "Scare").click();
  await arena(page).hover();
  await page.mouse.down();
  await playsPast(page, stepOf(await linkOf(page)) + 20);
  await page.mouse.up();
  assert.match(
    await linkOf(page),
    /pointer\.1=scare,1(59|60|61),1(59|60|61),60&at\.\d+\.pointer\.1=none/,
  );
  await assertReplays(page);
});

test("each camera gives its own picture, with WebGL and without", async (t) => {
  const withoutGl = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "2d" ? getContext.call(this, kind, options) : null;
    };
  };
  const pictures = new Set();
  for (const init of [undefined, withoutGl]) {
    const page = await openApp(t, "model=reynolds&preset=pillars&step=120&paused=1", { init });
    for (const camera of ["orbit", "ride", "follow"]) {
      const before = pictures.size;
      await page.getByRole("combobox", { name: "Camera" }).selectOption(camera);
      await snapshot(page);
      await eventually(async () => {
        pictures.add(await arena(page).evaluate((canvas) => canvas.toDataURL()));
        return pictures.size > before && (await inkOn(arena(page))) > 300;
      });
    }
  }
});

test("the inspector lists a bird's requests in order, and no more than the budget is granted", async (t) => {
  const page = await openApp(
    t,
    "model=reynolds&n=40&obstacle.a=plane,14,0,0,-1,0,0&step=12&paused=1",
  );
  await eventually(() => inkOn(arena(page)));
  await arena(page).press("Enter");
  const card = page.getByRole("region", { name: "Selected agent" });
  assert.match(
    await card.innerText(),
    /Obstacles[\s\S]*Flockmates[\s\S]*Matching[\s\S]*Centering[\s\S]*Migration/,
  );
  const granted = await card
    .locator(".budget")
    .evaluateAll((bars) => bars.map((bar) => Number(bar.style.getPropertyValue("--granted"))));
  assert.ok(granted[0] > 0 && granted.reduce((a, b) => a + b) <= 1.0001, `${granted}`);
});

test("the scaling lesson times both searches and plots them", async (t) => {
  const page = await openApp(t, "model=reynolds&n=20&paused=1");
  await button(page, "Lesson").click();
  await button(page, "Time both on this device").click();
  await page.getByText(/took [\d.]+ times as long/).waitFor();
  assert.ok((await inkOn(page.locator("flock-search-timing canvas"))) > 500);
});
