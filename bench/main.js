// `cargo xtask bench`: runs each benchmark in this folder, or those named on the command line.
// A benchmark reports the rows of a table, its header first. With --write, the table replaces the
// one of that name in the manual. One that exports `optIn` installs other programs, so it runs
// only when it is named or the manual is being written.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { launchChromium } from "../tools/chromium.js";
import { table, tableRow, withBlock } from "../tools/manual.js";
import { serve } from "../tools/static-server.js";
import { FINE_CLOCK } from "./timing.js";

const MANUAL = "docs/performance.md";

const { values: flags, positionals: wanted } = parseArgs({
  options: { write: { type: "boolean" } },
  allowPositionals: true,
});
const names = readdirSync("bench").flatMap((file) => file.match(/.*(?=\.bench\.js$)/) ?? []);
const chosen = names.filter((name) => !wanted.length || wanted.some((word) => name.includes(word)));
if (!chosen.length) throw new Error(`No benchmark matches. There are: ${names.join(", ")}`);

function write(name, content) {
  if (!flags.write) return;
  writeFileSync(MANUAL, withBlock(MANUAL, readFileSync(MANUAL, "utf8"), name, content));
}

const server = await serve(".", {
  pages: new Map([["/", { body: "<!doctype html>", headers: FINE_CLOCK }]]),
});
const browser = await launchChromium();
const machine = `Headless Chromium ${browser.version()}, on ${cpus().length} cores of ${cpus()[0].model}.`;
console.log(machine);
write("machine", machine);
for (const name of chosen.sort()) {
  const { default: benchmark, optIn } = await import(`./${name}.bench.js`);
  if (optIn && !wanted.length && !flags.write) continue;
  console.log(`\n${name}`);
  const [began, rows] = [performance.now(), []];
  const report = (...cells) => {
    rows.push(cells);
    console.log(tableRow(cells));
  };
  const page = await browser.newPage();
  await page.goto(server.url);
  await benchmark({ page, browser, url: server.url, report });
  await page.close();
  write(name, table(rows[0], rows.slice(1)));
  console.log(`Took ${((performance.now() - began) / 1000).toFixed(0)} s.`);
}
await browser.close();
server.close();
