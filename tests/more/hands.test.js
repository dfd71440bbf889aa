// Keys, focus and phones.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  arena,
  button,
  cli,
  eventually,
  linkOf,
  openApp,
  openHost,
  PHONE,
  playsPast,
  stepOf,
} from "../support/browser.js";
import { drag, focused, list, onScreen, painted } from "../support/hands.js";

const isPlaying = async (page) => !/paused=1/.test(await linkOf(page));

test("after Solo is picked from the list, the arrow keys steer", async (t) => {
  const page = await openApp(t, "model=fish&n=3&paused=1", {
    viewport: { width: 760, height: 560 },
  });
  await list(page, "Preset").focus();
  await list(page, "Preset").selectOption("solo");
  await button(page, "Turn left 45°").waitFor();
  await page.keyboard.down("ArrowLeft");
  assert.match(await linkOf(page), /preset=solo.*bend=0\.18/);
});

test("Space plays and pauses, and tabbing through the Step box does neither", async (t) => {
  const page = await openApp(t, "n=20");
  await page.keyboard.press("Space");
  assert.equal(await isPlaying(page), false);
  await button(page, "New seed").click();
  const seed = (await linkOf(page)).match(/seed=\d+/)[0];
  await page.keyboard.press("Space");
  assert.ok(await isPlaying(page));
  assert.ok((await linkOf(page)).includes(`${seed}&`));

  for (const name of ["Timeline", "Step"]) {
    await page.keyboard.press("Tab");
    assert.equal(await focused(page), name);
  }
  await playsPast(page, stepOf(await linkOf(page)) + 20);
  await page.keyboard.type("7\n");
  assert.match(await linkOf(page), /step=7&paused=1$/);
  await button(page, "One step").press("Space");
  assert.match(await linkOf(page), /step=8&paused=1$/);
});

test("the focus stays in the page when what had it goes away", async (t) => {
  const page = await openApp(
    t,
    "n=20&obstacle.a=circle,9,9,9&at.1.noise=1&at.2.noise=2&step=5&paused=1",
  );
  const pressAndLand = async (control, pattern) => {
    await control.press("Enter");
    await eventually(async () => pattern.test((await focused(page)) ?? "\n"), `${pattern}`);
  };
  await pressAndLand(button(page, "Remove the chart of Nearest neighbor"), /chart/);
  await button(page, "Changes").press("Enter");
  await pressAndLand(button(page, "Remove Noise → 2 at step 2"), /^Remove Noise → 1/);
  await button(page, "World").press("Enter");
  await pressAndLand(button(page, "Remove Circle a"), /^Add/);
  await arena(page).press("Enter");
  await pressAndLand(button(page, "Let go"), /Arrow keys move the view/);
  await button(page, "Gallery").press("Enter");
  await pressAndLand(page.getByRole("link", { name: /Disordered/ }), /Gallery/);
  await pressAndLand(button(page, "Experiments"), /^(?!Experiments)./);
});

test("on a phone, an embed shows its chart, and a tap explains a metric or a control", async (t) => {
  const options = { viewport: PHONE, hasTouch: true };
  const page = await openHost(t, '<flock-sim scenario="n=20&paused=1"></flock-sim>', options);
  const [whole, plot] = [
    await page.locator("flock-sim").boundingBox(),
    await page.locator(".plot").boundingBox(),
  ];
  assert.ok(plot.height > 60 && plot.y + plot.height <= whole.y + whole.height);
  for (const [name, help] of [
    ["Polarization", /mean unit heading/],
    ["Separation", /./],
  ]) {
    const text = page
      .locator("figure, .control")
      .filter({ has: button(page, `Explain ${name}`) })
      .locator(".help")
      .first();
    assert.equal(await text.isVisible(), false);
    await button(page, `Explain ${name}`).tap();
    assert.match(await text.innerText(), help);
    assert.ok(await text.isVisible());
  }
});

test("an armed tool shows in the arena from any tab, and can be put away there", async (t) => {
  const page = await openApp(t, "n=20&paused=1");
  for (const name of ["World", "Scare", "Charts", "Put away Scare"])
    await button(page, name).click();
  await drag(page, await onScreen(page, [160, 160, 0]), [30, 0]);
  assert.doesNotMatch(await linkOf(page), /pointer/);
});

test("a new obstacle of any shape lands on no bird", async (t) => {
  const page = await openApp(t, "model=reynolds&step=200&paused=1", {
    viewport: { width: 760, height: 560 },
  });
  await button(page, "World").click();
  for (const label of ["Sphere", "Pillar", "Box", "Plane"]) {
    await painted(page);
    await button(page, `Add ${label}`).click();
    const table = cli(
      "run",
      await linkOf(page),
      "--steps",
      "220",
      "--every",
      "220",
      "--metrics",
      "collisions",
    );
    assert.match(table, /\n220,0\n$/, label);
    await button(page, "Undo").click();
  }
});

test("picking Reynolds opens a scene whose charts move", async (t) => {
  const page = await openApp(t, "n=20&paused=1");
  await list(page, "Model").selectOption("reynolds");
  const table = cli(
    "run",
    await linkOf(page),
    "--steps",
    "600",
    "--every",
    "100",
    "--metrics",
    "groups",
  );
  assert.ok(new Set(table.match(/,\d+/g)).size > 2);
});
