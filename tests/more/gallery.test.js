// Each of the gallery's pictures is a run, so drawing them all takes a while.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cli, eventually, inkOn, openApp } from "../support/browser.js";

test("the gallery has a card and a picture for every preset, and opens it", async (t) => {
  const page = await openApp(t, "n=20&paused=1");
  await button(page, "Gallery").click();
  for (const model of JSON.parse(cli("models", "--json"))) {
    for (const preset of model.presets) {
      const picture = page.locator(`.card[href$="model=${model.key}&preset=${preset.key}"] canvas`);
      assert.equal(await picture.count(), 1);
      await picture.scrollIntoViewIfNeeded();
      await eventually(() => inkOn(picture), `${preset.key} has a picture`);
    }
  }
  const multitudes = await page.getByRole("link", { name: /: 100,000/ }).all();
  assert.equal(multitudes.length, 4);
  for (const card of multitudes)
    assert.match(
      cli("run", await card.getAttribute("href"), "--steps=0", "--metrics=hash"),
      /^step/,
    );
  assert.equal(await page.getByRole("link", { name: /: 1,000,000/ }).count(), 0);
  await page.getByRole("link", { name: /Cohesion-heavy/ }).click();
  await page.waitForURL(/preset=cohesion-heavy/);
  assert.equal(await page.getByRole("dialog").count(), 0);
});
