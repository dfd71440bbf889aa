// The page, as a person uses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  arena,
  button,
  cli,
  eventually,
  inkOn,
  linkOf,
  nativeHash,
  newTab,
  openApp,
  PHONE,
  playsPast,
  sim,
  site,
  snapshot,
  stepOf,
} from "./support/browser.js";
import { box, slider, type } from "./support/hands.js";

test("a slider dragged mid-run replays from the address bar, afresh and natively", async (t) => {
  const page = await openApp(t, "n=150");
  await playsPast(page, 20);
  const { x, y, width, height } = await slider(page, "Cohesion").boundingBox();
  await page.mouse.move(x + width / 3, y + height / 2);
  await page.mouse.down();
  for (const share of [0.5, 0.7, 0.9]) {
    await page.mouse.move(x + share * width, y + height / 2, { steps: 8 });
    await playsPast(page, stepOf(await linkOf(page)) + 5);
  }
  await page.mouse.up();
  await playsPast(page, stepOf(await linkOf(page)) + 20);
  await button(page, "Pause").click();
  const taken = await snapshot(page);
  await page.waitForURL(new RegExp(`step=${taken.step}&paused=1$`));
  assert.match(page.url(), /at\.\d+\.cohesion=[\d.]{1,4}&.*at\.\d+\.cohesion=2\.\d{1,2}&/);

  const afresh = await openApp(t, page.url().split("#")[1]);
  assert.deepEqual(await snapshot(afresh), taken);
  assert.equal(nativeHash(page.url()), taken.hash);
  assert.notEqual(nativeHash(`n=150&step=${taken.step}`), taken.hash);
});

test("a bad link stays in the address bar with its message, one click from the defaults", async (t) => {
  const page = await newTab(t);
  await page.goto(`${site.app}/#model=boids&n=3000000`);
  assert.match(await page.getByRole("alert").textContent(), /n=3000000.*1 to 2000000/);
  assert.ok(page.url().endsWith("#model=boids&n=3000000"));
  await button(page, "Open the defaults").click();
  await playsPast(page, 5);
  await page.goBack();
  await page.getByRole("alert").waitFor();
});

test("the address is read after ? too, and a new hash loads a new run", async (t) => {
  const page = await newTab(t);
  await page.goto(`${site.app}/index.html?n=20&step=4&paused=1`);
  assert.equal((await snapshot(page)).hash, nativeHash("n=20&step=4"));
  await button(page, "One step").click();
  await page.waitForURL(`${site.app}/index.html#v=1&model=boids&seed=1&n=20&step=5&paused=1`);
  await page.evaluate(() => location.assign("#n=21&step=2&paused=1"));
  assert.equal((await snapshot(page)).hash, nativeHash("n=21&step=2"));
});

test("a value can be typed, a bad one is explained, and the default is a click away", async (t) => {
  const page = await openApp(t, "n=20&paused=1");
  await type(box(page, "Alignment"), "7.25");
  assert.match(await linkOf(page), /alignment=7\.25/);
  await type(box(page, "Alignment"), "101");
  assert.match(await page.getByRole("alert").textContent(), /from 0 to 100/);
  assert.match(await linkOf(page), /alignment=7\.25/);
  await button(page, "Reset Alignment to 1").click();
  assert.doesNotMatch(await linkOf(page), /alignment/);
  assert.equal(await box(page, "Alignment").inputValue(), "1");
});

test("scrubbing back and carrying on from there gives the edited link's run", async (t) => {
  const page = await openApp(t, "n=60&at.50.noise=0.2&at.250.radius=20&step=300&paused=1");
  assert.equal(await page.locator(".timeline i").count(), 2);
  await slider(page, "Timeline").fill("120");
  assert.equal((await snapshot(page)).hash, nativeHash("n=60&at.50.noise=0.2&step=120"));
  await type(box(page, "Cohesion"), "2");
  await type(box(page, "Step"), "300");
  const edited = "n=60&at.50.noise=0.2&at.120.cohesion=2&at.250.radius=20&step=300";
  assert.equal((await snapshot(page)).hash, nativeHash(edited));

  await button(page, "Changes").click();
  await button(page, "Remove Noise → 0.2 at step 50").click();
  assert.equal((await snapshot(page)).hash, nativeHash(edited.replace("&at.50.noise=0.2", "")));
});

test("a click selects an agent, and the inspector answers the sliders while paused", async (t) => {
  const page = await openApp(t, "n=40&start_spread=0.01&radius=20&paused=1");
  await eventually(() => inkOn(arena(page)));
  await arena(page).click();
  const card = page.getByRole("region", { name: "Selected agent" });
  assert.match(
    await card.innerText(),
    /to 12 units\s+39\s+In sight to 20 units\s+0[\s\S]*Cohesion\s+1\.00/,
  );
  await button(page, "One step").click();
  await type(box(page, "Cohesion"), "0");
  await eventually(async () => /Cohesion\s+0\.00/.test(await card.innerText()));
});

test("a newly chosen chart shows the run's past, and goes into the link", async (t) => {
  const page = await openApp(t, "n=50&charts=polarization&step=400&paused=1");
  await page.getByRole("combobox", { name: "Metric" }).selectOption("spread");
  const { metrics } = await snapshot(page);
  await page.getByText(metrics.spread.toPrecision(3), { exact: true }).waitFor();
  assert.match(await linkOf(page), /charts=spread/);
  // How many are taken on the way depends on the machine's speed.
  const past = await sim(page, (sim) => sim.players.run.source.history.points);
  assert.deepEqual([past[0].step, past.at(-1).step], [0, 400]);
  assert.ok(past.length > 2 && past.every(({ readings }) => readings[0].spread > 0));
  await eventually(async () => (await inkOn(page.locator(".plot canvas"))) > 300);
});

test("Compare makes a twin, marks what differs and changes one flock at a time", async (t) => {
  const page = await openApp(t, "preset=balanced&step=30&paused=1");
  await button(page, "Compare").click();
  const twins = await snapshot(page);
  assert.equal(twins.metrics["b.hash"], twins.hash);
  await type(box(page, "Alignment"), "0");
  await button(page, "A").click();
  await type(box(page, "Cohesion"), "2");
  await sim(page, (sim) => sim.advance(50));
  const { hash, metrics } = await snapshot(page);
  assert.equal(hash, nativeHash("preset=balanced&at.30.cohesion=2&step=80"));
  assert.equal(metrics["b.hash"], nativeHash("preset=balanced&at.30.alignment=0&step=80"));
  assert.equal(await page.locator(".both-values").count(), 2);
  await page.getByText("BAlignment 0, Cohesion 1").waitFor();
  assert.equal(await page.locator("figure").first().locator(".value").count(), 2);

  await button(page, "B").click();
  await page.getByRole("combobox", { name: "Preset" }).selectOption("separation-heavy");
  await sim(page, (sim) => sim.advance(20));
  assert.equal(
    (await snapshot(page)).metrics["b.hash"],
    nativeHash("preset=separation-heavy&step=20"),
  );
  await button(page, "Compare").click();
  assert.doesNotMatch(await linkOf(page), /&b\./);
});

test("every model has its controls, its lesson and a thing to try", async (t) => {
  for (const model of JSON.parse(cli("models", "--json"))) {
    const page = await openApp(t, `model=${model.key}&paused=1`);
    const sliders = model.language?.starter.match(/^param /gm) ?? [];
    const controls = await page.locator("flock-control").count();
    assert.equal(controls, model.parameters.length + sliders.length);
    await eventually(() => inkOn(arena(page)), `${model.key} is drawn`);
    await button(page, "Lesson").click();
    await page.getByText(model.lesson.rules[0].equation).first().waitFor();
    await page.locator("a.try").first().click();
    await playsPast(page, 2);
    await page.close();
  }
});

test("the main things fit 1280×720, and on a phone the arena stays as the controls scroll", async (t) => {
  const isWithin = async (locator, { width, height }) => {
    const box = await locator.boundingBox();
    return box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
  };
  const page = await openApp(t, "paused=1");
  for (const { key } of JSON.parse(cli("models", "--json"))) {
    await page.goto(`${site.app}/#model=${key}&paused=1`);
    await snapshot(page);
    const needed = page.locator(
      "flock-transport button, flock-controls > flock-control, .plot, summary",
    );
    for (const part of await needed.all())
      assert.ok(await isWithin(part, page.viewportSize()), key);
  }
  const phone = await openApp(t, "paused=1", { viewport: PHONE, hasTouch: true, isMobile: true });
  await phone.getByText("More controls").click();
  await box(phone, "Seed").scrollIntoViewIfNeeded();
  for (const part of [arena(phone), box(phone, "Seed"), button(phone, "Share")]) {
    assert.ok(await isWithin(part, PHONE));
  }
});

test("a large flock is drawn by WebGL, and again after the context is lost", async (t) => {
  const init = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    globalThis.contexts = [];
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      const context = getContext.call(this, kind, options);
      if (kind === "webgl2") contexts.push(context);
      return context;
    };
  };
  const page = await openApp(t, "n=5000&size=900&paused=1", { init });
  await eventually(async () => (await inkOn(arena(page))) > 5000);
  await page.evaluate(() => contexts[0].getExtension("WEBGL_lose_context").loseContext());
  await button(page, "One step").click();
  await page.waitForFunction(() => contexts.length === 2);
  assert.ok((await inkOn(arena(page))) > 5000);
});

test("a crashed worker gives a message, and the run comes back from its link", async (t) => {
  const page = await openApp(t, "n=40&step=25&paused=1");
  await page.workers()[0].evaluate(() => {
    setTimeout(() => {
      throw new Error("staged crash");
    });
  });
  await eventually(() => page.workers().length === 0);
  await button(page, "One step").click();
  assert.match(await page.getByRole("alert").textContent(), /staged crash/);
  await button(page, "Try again").click();
  assert.equal((await snapshot(page)).hash, nativeHash("n=40&step=26"));
});
