// Tracks in the page: opening, correcting, playing, keeping and embedding them, and their analyses.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible } from "./support/accessibility.js";
import {
  arena,
  button,
  cli,
  downloaded,
  eventually,
  hostPage,
  inkOn,
  linkOf,
  newTab,
  openApp,
  PHONE,
  sim,
  site,
  snapshot,
} from "./support/browser.js";
import { painted } from "./support/hands.js";

const folder = mkdtempSync(join(tmpdir(), "flockwork-"));
after(() => rmSync(folder, { recursive: true }));

function written(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function share(page, tab) {
  await button(page, "Share").click();
  await button(page.getByRole("dialog"), tab).click();
}

/** As idtracker.ai writes them: twelve animals that circle a tank, each unseen now and then. */
function school(frames) {
  const ids = Array.from({ length: 12 }, (_, id) => id);
  const place = (frame, id) => {
    const [radius, angle] = [150 + 20 * id, 2.4 * id + frame / (30 + id)];
    const seen = [Math.cos(angle), Math.sin(angle)].map((it) => (500 + radius * it).toFixed(2));
    return (frame + 7 * id) % 41 === 40 ? "nan,nan" : seen.join();
  };
  const rows = Array.from({ length: frames }, (_, frame) =>
    ids.map((id) => place(frame, id)).join(),
  );
  return [ids.map((id) => `x${id + 1},y${id + 1}`).join(), ...rows].join("\n");
}

const SCHOOL = written("school.csv", school(120));

async function openTracks(t, files = SCHOOL, options = undefined) {
  const page = await openApp(t, "n=30&paused=1", options);
  await button(page, "Tracks").click();
  await page.locator("input[type=file]").setInputFiles(files);
  return page;
}

const read = (page) => sim(page, (sim) => sim.ready);

async function type(page, name, text) {
  const box = page.getByRole("spinbutton", { name, exact: true });
  await box.fill(text);
  await box.press("Enter");
}

/** What the command that the page offers prints. */
async function commandOutput(page) {
  const words = (await page.getByRole("textbox", { name: "Command" }).inputValue()).match(
    /'[^']*'|\S+/g,
  );
  return cli(
    ...words.slice(1).map((word) => (word === "school.csv" ? SCHOOL : word.replaceAll("'", ""))),
  );
}

const saved = async (page, name) => `${(await downloaded(page, name)).bytes}`;

test("dropped files play, ask nothing of the network, and give the command's tables", async (t) => {
  const page = await openApp(t, "n=30");
  const requests = [];
  page.on("request", (request) => request.url().startsWith("http") && requests.push(request.url()));
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "school.csv"));
    return transfer;
  }, school(120));
  await arena(page).dispatchEvent("drop", { dataTransfer });
  await page.getByText("Read as idtracker.ai: 12 animals, 120 frames.").waitFor();
  await page.getByText("Nothing is uploaded").first().waitFor();
  await eventually(async () => (await inkOn(arena(page))) > 200);

  for (const [name, text] of [
    ["Fill gaps", "2"],
    ["Smooth", "1,5"],
    ["Scale", "0.1"],
    ["Frame rate", "25"],
  ])
    await type(page, name, text);
  await read(page);
  await page.getByText(/Positions that were filled in: \d+/).waitFor();
  await assertAccessible(page);
  await button(page, "Export").click();
  assert.equal(await saved(page, "metrics.csv"), await commandOutput(page));
  const cleaned = join(folder, "cleaned.csv");
  cli(
    "measure",
    SCHOOL,
    ..."--fill 2 --smooth 1.5 --scale 0.1 --fps 25 --tracks".split(" "),
    cleaned,
  );
  assert.equal(await saved(page, "tracks.csv"), `${readFileSync(cleaned)}`);
  assert.deepEqual(requests, []);
});

test("a video's animal is drawn and turns as in the video, and its name stays text", async (t) => {
  const name = "<img src=x onerror=boom()>";
  // On screen one goes right and bends upward, which is to its left. The other is far below.
  const rows = [0, 1, 2, 3].flatMap((at) => [
    `${at},${name},${10 * at},${-at * at},1`,
    `${at},z,${at},200,1`,
  ]);
  const page = await openTracks(
    t,
    written("pair.csv", ["frame,individual,x,y,probability", ...rows].join("\n")),
  );
  await read(page);
  await type(page, "Frame", "1");
  const { width, height } = await arena(page).boundingBox();
  const side = Math.min(width, height);
  await arena(page).click({
    position: { x: width / 2 - 0.02 * side, y: height / 2 - 0.44 * side },
  });
  const card = page.locator(".inspector");
  await card.getByText(`Animal ${name}`).waitFor();
  assert.match(await card.innerText(), /11\.0° left.*10\.0\s*px\/frame/s);
  await type(page, "Frame", "3");
  await button(page, "One step").click();
  assert.equal((await snapshot(page)).step, 3);
});

test("a file that is not understood is shown, and mended with the page's own controls", async (t) => {
  const rows = [0, 1].flatMap((run) =>
    [0, 1].flatMap((at) => [`${run};${at};a;${at};0`, `${run};${at};b;${at};${12 + run}`]),
  );
  const text = `\ufeff${["run;moment;beast;east;north", ...rows].join("\r\n")}`;
  const page = await openTracks(t, written("odd.csv", Buffer.from(text, "utf16le")));
  const alert = page.locator(".unplayed [role=alert]");
  assert.match(await alert.innerText(), /with “Columns”/);
  await page.getByRole("columnheader", { name: "beast" }).waitFor();
  await assertAccessible(page);
  const choose = (name, option) =>
    page.getByRole("combobox", { name, exact: true }).selectOption(option);
  for (const pair of Object.entries({ x: "east", y: "north", Animal: "beast", Frame: "moment" }))
    await choose(...pair);
  await alert.getByText("Use run for “Separate by”").waitFor();
  await choose("Separate by", "run");
  assert.equal((await snapshot(page)).metrics.nn_mean, 12);
  await choose("Trial", "run 1");
  assert.equal((await snapshot(page)).metrics.nn_mean, 13);
  await button(page, "Undo").click();
  assert.equal((await snapshot(page)).metrics.nn_mean, 12);
});

test("tracks and their settings survive a reload, and travel in the saved page", async (t) => {
  const page = await openTracks(t);
  await type(page, "Scale", "2");
  await read(page);
  await type(page, "Frame", "50");
  const before = await snapshot(page);
  await share(page, "Export");
  const file = await saved(page, "flockwork.html");
  await eventually(() => /tracks\.step=50/.test(page.url()));
  await page.reload();
  assert.deepEqual(await snapshot(page), before);

  const elsewhere = await newTab(t);
  await elsewhere.goto(`file://${written("saved.html", file)}`);
  assert.deepEqual(await snapshot(elsewhere), before);

  await elsewhere.goto(page.url());
  await elsewhere.getByText("This browser does not have these tracks").waitFor();
  await elsewhere.locator(".unplayed input[type=file]").setInputFiles(SCHOOL);
  await read(elsewhere);
  await type(elsewhere, "Frame", "50");
  assert.deepEqual(await snapshot(elsewhere), before);

  await button(page, "Close the tracks").click();
  await button(page, "Delete this browser's copy of school.csv").click();
  await page.getByText("Opened before").waitFor({ state: "detached" });
});

test("an element plays the files that its attribute names, and a link cannot name any", async (t) => {
  const page = await newTab(t);
  const asked = [];
  await page.route("**/*.csv", (route) => {
    asked.push(route.request().url().split("/").at(-1));
    return route.fulfill(asked.at(-1) === "school.csv" ? { path: SCHOOL } : { status: 404 });
  });
  await page.goto(
    hostPage(`<script src="${site.app}/flockwork.js"></script>
      <flock-sim tracks="school.csv" scenario="title=Tank&tracks.step=7&tracks.paused=1"></flock-sim>
      <flock-sim tracks="lost.csv"></flock-sim><flock-sim scenario="tracks=other.csv"></flock-sim>`),
  );
  await sim(page, (sim) => sim.advance(3));
  const row = cli("measure", SCHOOL, "--metrics", "hash").split("\n")[11];
  assert.equal(`10,${(await snapshot(page)).hash}`, row);
  await page.getByRole("heading", { name: "Tank" }).waitFor();
  await page.getByText("lost.csv cannot be fetched: the server answered 404.").waitFor();
  await page.getByText("This browser does not have these tracks").waitFor();
  assert.deepEqual(asked.sort(), ["lost.csv", "school.csv"]);
});

test("every analysis, of tracks beside a run, has the command's table", async (t) => {
  const page = await openTracks(t);
  await button(page, "Analysis").click();
  await button(page, "Both").click();
  await type(page, "After", "10");
  await type(page, "Up to", "60");
  const kinds = [
    "neighbors",
    "forces",
    "pairs",
    "correlation",
    "order",
    "delays",
    "displacement",
    "fluctuations",
    "animals",
  ];
  for (const [at, kind] of kinds.entries()) {
    await button(page, "Figures").click();
    await page.locator(".kinds button").nth(at).click();
    await button(page, "Export").click();
    const table = await saved(page, `${kind}.csv`);
    assert.equal(table, await commandOutput(page), kind);
    assert.match(table, /^data,.*^model,/ms);
    assert.ok((await inkOn(page.locator(".sheet-room canvas"))) > 200, kind);
  }
  assert.match(await saved(page, "animals.svg"), /Jolles/);
  assert.equal((await downloaded(page, "animals.png")).bytes.readUInt32BE(16), 2400);
  await assertAccessible(page);
});

test("a distribution, a mirrored map of the nearest and a bare figure are the command's", async (t) => {
  const page = await openTracks(t);
  await button(page, "Analysis").click();
  await page.locator(".kinds button").last().click();
  await page.getByRole("combobox", { name: "Distribution of" }).selectOption("nearest");
  await button(page, "Export").click();
  const table = await saved(page, "distribution.csv");
  assert.match(table, /^value,density,ci_low,ci_high\n/);
  assert.equal(table, await commandOutput(page));

  await button(page, "Figures").click();
  await page.locator(".kinds button").first().click();
  await type(page, "Nearest", "2");
  await page.getByLabel("Mirror left and right").check();
  await button(page, "Export").click();
  assert.match(await saved(page, "neighbors.svg"), /Katz/);
  await page.getByLabel("No title or caption").check();
  assert.equal(await saved(page, "neighbors.csv"), await commandOutput(page));
  assert.match(await linkOf(page), /analysis\.nearest=2.*analysis\.mirror=1/);
  assert.doesNotMatch(
    (await saved(page, "neighbors.svg")).replace(/<desc>.*<\/desc>/s, ""),
    /Katz/,
  );
});

test("while one animal is unseen, the others keep their own trails, whatever their ids", async (t) => {
  const pictureWith = async (ids) => {
    const rows = Array.from({ length: 90 }, (_, at) => [Math.floor(at / 3), at % 3])
      .filter(([frame, lane]) => lane || frame !== 20)
      .map(([frame, lane]) => [frame, ids[lane], frame, 10 * lane]);
    const page = await openApp(t, "view=tracks");
    await page
      .locator("input[type=file]")
      .setInputFiles(written("gap.csv", `frame,id,x,y\n${rows.join("\n")}`));
    await page
      .getByText(/^Read as/)
      .first()
      .waitFor();
    await sim(page, (sim) => [sim.pause(), sim.store.data.tracks.seek(20)]);
    await painted(page);
    return arena(page).evaluate((canvas) => canvas.toDataURL());
  };
  assert.ok((await pictureWith([0, 1, 2])) === (await pictureWith([2, 0, 1])));
});

test("the model's settings and the tracks' cleaning redraw the figure in its own view", async (t) => {
  const page = await openTracks(t);
  await button(page, "Analysis").click();
  await button(page, "Both").click();
  await type(page, "After", "10");
  await type(page, "Up to", "20");
  const advice = page.getByText("To match them");
  await type(page, "Scale", (await advice.innerText()).match(/use ([\d.]+)/)[1]);
  await advice.waitFor({ state: "detached" });
  await button(page, "Settings").click();
  await page.getByRole("combobox", { name: "Model" }).selectOption("vicsek");
  await button(page, "Export").click();
  assert.equal(await saved(page, "neighbors.csv"), await commandOutput(page));
  assert.match(await linkOf(page), /model=vicsek.*view=analysis.*tracks\.scale=/);

  await share(page, "Embed");
  const element = await page.getByRole("textbox", { name: "Element" }).inputValue();
  await page.route("**/school.csv", (route) => route.fulfill({ path: SCHOOL }));
  await page.goto(hostPage(element));
  await page.locator(".sheet-room canvas").waitFor();
  assert.ok((await inkOn(page.locator(".sheet-room canvas"))) > 200);
});

test("long work shows its progress and can be stopped", async (t) => {
  const page = await openApp(t, "n=2000&paused=1");
  await page.evaluate(() => {
    location.hash = "n=2000&analysis=order&analysis.burn_in=900000";
  });
  await eventually(() => page.getByRole("progressbar").evaluate((bar) => bar.value > 0));
  await button(page, "Stop").click();
  await page.getByText("The analysis was stopped.").waitFor();
  await type(page, "After", "0");
  await type(page, "Up to", "3");
  await page.locator(".sheet-room canvas").waitFor();

  await button(page, "Tracks").click();
  await page.locator("flock-picker input").evaluate((input) => {
    const transfer = new DataTransfer();
    const piece = new Blob(["1,2\n".repeat(1e6)]);
    transfer.items.add(new File(["x1,y1\n", ...Array(19).fill(piece)], "long.csv"));
    input.files = transfer.files;
    input.dispatchEvent(new Event("change"));
  });
  await eventually(() => page.getByRole("progressbar").evaluate((bar) => bar.value > 0));
  await button(page, "Stop").click();
  await page.getByText("Reading was stopped.").waitFor();
});

test("tracks stay beside a run whose preset changes, and the bar fits a phone", async (t) => {
  const page = await openTracks(t, SCHOOL, { viewport: PHONE });
  const fits = async () => {
    const { x, width } = await page.locator(".bar button").last().boundingBox();
    assert.ok(x + width <= page.viewportSize().width);
  };
  await read(page);
  await fits();
  await button(page, "Beside the model").click();
  await page.getByRole("combobox", { name: "Preset" }).selectOption("balanced");
  assert.match(await linkOf(page), /preset=balanced.*view=beside&tracks=/);
  await eventually(
    async () => (await arena(page).count()) === 2 && (await inkOn(arena(page).first())) > 50,
  );
  await page.setViewportSize({ width: 320, height: 640 });
  await fits();
  await button(page, "Charts").click();
  const spacings = cli("measure", SCHOOL, "--metrics", "nn_mean")
    .match(/[\d.]+$/gm)
    .map(Number);
  const median = spacings.sort((a, b) => a - b)[spacings.length / 2];
  const level = page
    .locator("figure")
    .filter({ has: page.getByRole("button", { name: "Explain Nearest neighbor" }) })
    .locator(".level b");
  assert.ok(Math.abs(Number(await level.innerText()) / median - 1) < 0.03);
  await button(page, "Put the tracks away").click();
  assert.doesNotMatch(await linkOf(page), /tracks|view/);
});
