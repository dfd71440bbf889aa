// Makes example tracks, for someone who has none. Each is a simulated run, given the faults of a
// video tracker. Its id is the same in every browser, so a link to it opens anywhere.

import { withPairs } from "../base/core.ts";
import type { Pairs } from "../base/pairs.ts";
import { withWorker } from "../engine/worker-client.ts";

export interface Example {
  id: string;
  label: string;
  summary: string;
  /** The link of the run. */
  run: string;
  /** The standard deviation of the error in each coordinate, in the run's units. */
  jitter: number;
  settings: Pairs;
}

const SCHOOL_RULE = `along = mean(other.vel within 6)
inward = unit(mean(offset within 20))
away = sum(-unit(offset) within 2.5)
home = ((30, 30) - pos) / 25
wish = along + 0.1 * inward + 0.3 * away + 0.5 * home * length(home)^4
next vel = 0.4 * turn(unit(vel), wish + 0.3 * random_direction(), 0.12)`;

/** Students are to find this with Learn, so the page never shows it. */
const HIDDEN_RULE = `start pos = (30, 30) + uniform(0, 8) * random_direction()
inward = unit(to((30, 30))) * exp(min((length(to((30, 30))) - 14) / 2, 3))
along = mean(unit(other.vel) nearest 2)
toward = unit(mean(offset nearest 2))
away = sum(-unit(offset) within 1.5)
wish = unit(vel) + 0.25 * along + 0.08 * toward + 0.12 * away + 0.5 * inward
pace = length(vel) + 0.3 * (0.4 - length(vel)) + 0.02 * normal()
next vel = pace * unit(wish + 0.15 * (normal(), normal()))`;

export const EXAMPLES: Example[] = [
  {
    id: "simulated-school",
    label: "A simulated school",
    summary: "Twenty fish in a tank, seen from above.",
    run: `model=custom&rule=${encodeURIComponent(SCHOOL_RULE)}&n=20&size=60&boundary=walls`,
    jitter: 0.02,
    settings: { fps: "30" },
  },
  {
    id: "simulated-mill",
    label: "A simulated mill",
    summary: "Forty animals that circle, in three dimensions.",
    run: "model=couzin&preset=torus&n=40",
    jitter: 0.015,
    settings: { fps: "30" },
  },
  {
    id: "hidden-rule",
    label: "A school with a hidden rule",
    summary: "Sixteen fish in a round tank. Find their rule with Learn.",
    run: `model=custom&rule=${encodeURIComponent(HIDDEN_RULE)}&n=16&boundary=open`,
    jitter: 0.008,
    settings: { fps: "30" },
  },
];

/** The run settles for so many steps, and is then filmed for so many frames. */
const [SETTLING, FRAMES] = [400, 900];

/** In each frame an animal is lost with this chance, for up to so many frames. */
const [LOSS, LONGEST_GAP] = [0.002, 12];

const made = new Map<Example, Promise<File>>();

export function exampleOf(id?: string): Example | undefined {
  return EXAMPLES.find((example) => example.id === id);
}

export function fileOf(example: Example): Promise<File> {
  const file = made.get(example) ?? filmed(example);
  made.set(example, file);
  file.catch(() => made.delete(example));
  return file;
}

async function filmed(example: Example): Promise<File> {
  const link = withPairs(example.run, { steps: SETTLING + FRAMES - 1 });
  const table = await withWorker((worker) => worker.runJob("runTable", { link, tracks: true }));
  const text = asTracked(await table.text(), example.jitter);
  return new File([text], `${example.id}.csv`, { type: "text/csv" });
}

/** Turns a run's table of tracks into what a tracker would write: positions alone, with errors and gaps. */
function asTracked(table: string, jitter: number): string {
  const [header, ...rows] = table.trim().split("\n");
  const axes = header.split(",").filter((name) => /^[xyz]$/.test(name));
  // Park and Miller's generator gives the same file in every browser.
  let state = 20_240_229;
  const random = (): number => {
    state = (48_271 * state) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  // Three uniform numbers add up to a bell with a standard deviation of a half.
  const error = (): number => 2 * jitter * (random() + random() + random() - 1.5);
  const lostUntil: number[] = [];
  const lines = rows.flatMap((row) => {
    const [step, id, ...place] = row.split(",").map(Number);
    const frame = step - SETTLING;
    if (frame < 0 || frame < lostUntil[id]) return [];
    if (random() < LOSS) lostUntil[id] = frame + 1 + Math.ceil(random() * LONGEST_GAP);
    return [[frame, id, ...axes.map((_, axis) => (place[axis] + error()).toFixed(3))].join()];
  });
  return `frame,id,${axes}\n${lines.join("\n")}\n`;
}
