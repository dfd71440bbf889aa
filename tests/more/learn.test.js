// From a file to a learned rule, in the page.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertAccessible } from "../support/accessibility.js";
import {
  arena,
  button,
  cli,
  downloaded,
  eventually,
  linkOf,
  openApp,
  sim,
} from "../support/browser.js";
import { circling, fileOf } from "../support/files.js";
import { textOf, write } from "../support/rules.js";

const RULE_FILE = "tests/five-sliders.rule";
const folder = mkdtempSync(join(tmpdir(), "flockwork-"));
after(() => rmSync(folder, { recursive: true }));

/** Gives the rows `frame,id,x,y` of a school, with a tracker's rounding for jitter. */
function school() {
  const file = join(folder, "run.csv");
  cli(
    "run",
    "n=12&size=6&boundary=open&my.align=0.3&my.noise=0.15",
    "--rule",
    RULE_FILE,
    "--steps=60",
    "--tracks",
    file,
  );
  const rows = readFileSync(file, "utf8").trim().split("\n").slice(1);
  return rows.map((row) => row.split(",", 4).map((it) => Math.round(20 * it) / 20));
}

async function openLearn(t, file) {
  const page = await openApp(t, "view=tracks");
  await page.locator("input[type=file]").setInputFiles(file);
  return page;
}

const learn = (page) =>
  page
    .getByRole("region", { name: "Rule" })
    .getByRole("button", { name: "Learn", exact: true })
    .click();

test("a packed file with no header leads to the command's own table, and to a run", async (t) => {
  const file = join(folder, "school.txt.gz");
  writeFileSync(
    file,
    gzipSync(
      school()
        .map((row) => row.join(" "))
        .join("\n"),
    ),
  );
  const page = await openLearn(t, file);
  await button(page, "Take these columns").click();
  await button(page, "Learn a rule").click();
  await button(page, "Nearest neighbors").click();
  await eventually(async () => (await textOf(page)).includes("nearest k"));
  await learn(page);
  await button(page, "Stop").click();
  await eventually(() => page.workers().length <= 2);

  // What is typed is learned, though it was never put to use.
  await write(page, readFileSync(RULE_FILE, "utf8"));
  await learn(page);
  await page.getByText(/^The rule predicts the next move/).waitFor();
  await assertAccessible(page, "what was learned");
  const command = await page.getByRole("textbox", { name: "Command" }).inputValue();
  const [, link, flags] = command.match(/^flockwork learn '(.*?)' school\.txt\.gz (.*)$/);
  for (const [name, ...more] of [["learned.csv"], ["skill.csv", "--summary"]])
    assert.equal(
      `${(await downloaded(page, name)).bytes}`,
      cli("learn", link, file, ...flags.replaceAll("'", "").split(" "), ...more),
    );

  await sim(page, (sim) => sim.store.data.tracks.seek(30));
  await sim(page, (sim) => sim.pause());
  await arena(page).first().press("Enter");
  await eventually(() =>
    sim(page, (sim) => Boolean(sim.players.onView.at(-1).source.frame[0].prospect)),
  );

  const [, align] = `${(await downloaded(page, "learned.csv")).bytes}`.match(/my\.align,([^,]*)/);
  await button(page, "Open the learned run beside the tracks").click();
  await page.getByText("Model: ").waitFor();
  assert.ok((await linkOf(page)).includes(`my.align=${align}&`));
  await page.goBack();
  await page.getByText(/^The rule predicts the next move/).waitFor();
});

test("what cannot be learned gets a message that says what to do", async (t) => {
  const page = await openLearn(t, circling("few.csv", 2));
  await button(page, "Learn a rule").click();
  await button(page, "A short rule, to rewrite").click();
  await learn(page);
  await page
    .getByRole("alert")
    .getByText(/too few frames.*Give a longer recording/)
    .waitFor();
  await write(
    page,
    "start mood = 0\nparam pace = 1 in 0..2\nnext mood = mood + 1\nnext vel = pace * rotate(vel, mood)",
  );
  await learn(page);
  await page
    .getByRole("alert")
    .getByText(/depends on `?mood/)
    .waitFor();
});

test("an array whose indices could count either way asks, and is then read", async (t) => {
  const numbers = Float64Array.from({ length: 2 * 40 * 5 }, (_, at) =>
    at < 200 ? Math.floor(at / 5) : 4 * (at % 5),
  );
  const header = "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 40, 5), }".padEnd(117);
  const bytes = Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}\n`, "latin1"),
    Buffer.from(numbers.buffer),
  ]);
  const page = await openLearn(t, fileOf("five.npy", bytes));
  await button(page, "axis,frame,animal").click();
  await page
    .getByText(/^Read as/)
    .first()
    .waitFor();
  assert.equal((await sim(page, (sim) => sim.snapshot())).metrics.nn_mean, 4);
});
