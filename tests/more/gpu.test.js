// Steps on a GPU have the CPU's bits, and a run goes on whatever becomes of the GPU. The adapter
// here is software, so nothing is said of speed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launchChromium } from "../../tools/chromium.js";
import { MESA, NO_MESA } from "../support/adapters.js";
import {
  button,
  eventually,
  hostPage,
  linkOf,
  nativeHash,
  newTab,
  openApp,
  sim,
  site,
  snapshot,
} from "../support/browser.js";
import { assertOn, openOnGpu, reasonOf, replay, watchDevice, withGpu } from "../support/gpu.js";
import { FULL, randomRules, suitsSwiftShader } from "../support/inputs.js";

const LARGE = "n=20000&size=2000";

test("random settings have the CPU's hash, with changes on the way and with two flocks", async (t) => {
  const page = await openOnGpu(t);
  let state = 1;
  const oneOf = (...values) => {
    state = (state * 48271) % 2147483647;
    return values[state % values.length];
  };
  const live = {
    radius: () => oneOf(0.01, 3, 14, 40, 100000),
    separation_radius: () => oneOf(0, 0.5, 12, 100000),
    view_angle: () => oneOf(0, 90, 180, 300, 360, 360),
    max_speed: () => oneOf(0.001, 0.8, 7, 1000),
    max_force: () => oneOf(0, 0.003, 0.1, 1000),
    noise: () => oneOf(0, 0, 0.1, 10),
    separation: () => oneOf(0, 1, 2.7),
    alignment: () => oneOf(0, 1, 0.3),
    cohesion: () => oneOf(0, 1, 3),
  };
  const cases = FULL ? 400 : 8;
  let taken = 0;
  for (let seed = 0; seed < cases; seed++) {
    const pairs = Object.entries(live).map(([key, draw]) => `${key}=${draw()}`);
    for (const step of [0, 3, 4]) {
      const key = oneOf(...Object.keys(live));
      pairs.push(`at.${step}.${key}=${live[key]()}`);
    }
    const world = `n=${oneOf(1, 2, 65, 300)}&size=${oneOf(1, 35, 320, 100000)}`;
    const link = `${world}&start_spread=${oneOf(1, 1, 0.01)}&${pairs.join("&")}&seed=${seed}&step=9`;
    const { hash, device } = await replay(page, link);
    assert.equal(hash, nativeHash(link), link);
    taken += device === "gpu";
  }
  assert.ok(taken > 0.9 * cases, `the GPU took ${taken}`);

  await replay(page, "n=200&b.n=90&b.at.5.noise=0.3&step=40");
  const [{ metrics, device }, second] = [await snapshot(page), "n=90&at.5.noise=0.3&step=40"];
  assert.deepEqual([metrics["b.hash"], device], [nativeHash(second), "gpu"]);
});

/** `gpu-command.test.js` takes other seeds, and those that end in 4 or 9 mostly stop. */
const runningRules = (count) => randomRules(1000, 1000 + count).filter((_, seed) => seed % 5 < 4);

async function assertRules(page, links) {
  let taken = 0;
  for (const link of links) {
    // The snapshot names the device of the last step, and an agent leaves at one of the four.
    const devices = [];
    for (const step of [1, 2, 3, 4]) {
      const { hash, device } = await replay(page, `${link}&step=${step}`);
      assert.equal(hash, nativeHash(`${link}&step=${step}`), link);
      assert.doesNotMatch((await reasonOf(page)) ?? "", /failed/, link);
      devices.push(device);
    }
    taken += devices.filter((device) => device === "gpu").length === 3;
  }
  assert.ok(taken > 0.7 * links.length, `the GPU took its steps of ${taken} rules`);
}

test("so do written rules", async (t) => {
  const page = await openOnGpu(t);
  await assertOn("gpu", page, "model=custom&preset=vicsek&step=6");
  await assertRules(page, runningRules(5).filter(suitsSwiftShader));
});

test("so do 80 of them on Mesa", { skip: NO_MESA || (!FULL && "a soak of --full") }, async (t) => {
  const browser = await launchChromium(MESA.flags, { ...MESA.env, GALLIVM_PERF: "nopt" });
  t.after(() => browser.close());
  await assertRules(await openOnGpu(t, watchDevice, browser), runningRules(100));
});

test("what the GPU cannot do exactly, or in time, is left to the CPU", async (t) => {
  const page = await openOnGpu(t);
  for (const [link, reason] of [
    ["n=50&start_spread=0&step=1", /inexact/],
    ["n=17000&size=10&separation_radius=0&step=1", /too dense/],
    ["n=1&max_speed=0.001&at.1.max_force=1e-40&step=3", /near to zero/],
    ["n=50&at.4.pointer.a=attract,9,9,60&step=8", /pointers/],
    ["model=vicsek&step=2", /no step for a GPU/],
    ["model=custom&preset=delay&n=20&step=2", /no history/],
  ]) {
    await assertOn("cpu", page, link);
    assert.match(await reasonOf(page), reason);
  }
  await assertOn("gpu", page, "n=50&start_spread=0&step=20");
  await assertOn("gpu", page, "n=50&at.4.pointer.a=attract,9,9,60&at.8.pointer.a=none&step=12");
});

test("a run is the same through changes of device, edits, scrubbing and a lost device", async (t) => {
  const page = await openOnGpu(t);
  const assertReplayed = async (device) => {
    const taken = await snapshot(page);
    assert.deepEqual([taken.hash, taken.device], [nativeHash(await linkOf(page)), device]);
  };
  await replay(page, "n=200&noise=0.1");
  for (const device of ["gpu", "cpu", "gpu"]) {
    await sim(page, (sim, device) => Object.assign(sim, { device }).advance(25), device);
    await assertReplayed(device);
  }
  const [worker] = page.workers();
  // Six were the trial's.
  assert.equal(await worker.evaluate(() => steps), 6 + 50);
  await sim(page, (sim) => sim.set({ max_speed: 0.3 }).then(() => sim.advance(5)));
  await assertReplayed("gpu");
  // Back to a checkpoint that the GPU made, and on by another way to a step that it has held.
  await sim(page, (sim) => sim.store.run.seek(70));
  await sim(page, (sim) => sim.set({ cohesion: 2 }).then(() => sim.advance(10)));
  await assertReplayed("gpu");

  await worker.evaluate(() => device.destroy());
  await sim(page, (sim) => sim.advance(10));
  await assertReplayed("cpu");
  assert.match(await reasonOf(page), /has failed/);
});

test("a GPU that rounds wrongly, or cannot compile, is not used", async (t) => {
  for (const [right, wrong] of [
    ["+ u32(2 * rest > i32(divisor))", ""],
    ["+ u32(rest > i32(digits))", ""],
    ["mul(a.x, b.x) + mul(a.y, b.y)", "(a.x + a.y) * b.y + a.x * (b.x - b.y)"],
    ["fn kept", "not WGSL"],
  ]) {
    const prelude = `() => {
      const { createShaderModule } = GPUDevice.prototype;
      GPUDevice.prototype.createShaderModule = function ({ code }) {
        return createShaderModule.call(this, { code: code.replace("${right}", "${wrong}") });
      };
    }`;
    const page = await openOnGpu(t, prelude);
    await assertOn("cpu", page, "n=100&step=10");
    assert.match(await reasonOf(page), wrong === "not WGSL" ? /has failed/ : /trial/, right);
  }
});

test("a run that is past the adapter's limits goes on on the CPU, and the next is tried again", async (t) => {
  const page = await openOnGpu(t, () => {
    const limit = { get: () => 1e6 };
    Object.defineProperty(GPUSupportedLimits.prototype, "maxStorageBufferBindingSize", limit);
  });
  await assertOn("cpu", page, "n=60000&size=4000&step=1");
  assert.match(await reasonOf(page), /needs a buffer of 2 MB, and the GPU allows 1/);
  await assertOn("gpu", page, "n=100&step=3");
});

test("left to choose, the page takes the GPU for a large run if it is the faster", async (t) => {
  // It passes for hardware, and the worker's clock counts only steps, at a cost for each device.
  const prelude = (gpuCost) => `() => {
    Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { value: false });
    let now = 0;
    performance.now = () => now;
    const { beginComputePass } = GPUCommandEncoder.prototype;
    GPUCommandEncoder.prototype.beginComputePass = function (options) {
      now += ${gpuCost};
      globalThis.submitted = (globalThis.submitted ?? 0) + 1;
      return beginComputePass.call(this, options);
    };
    const { Instance } = WebAssembly;
    WebAssembly.Instance = function (...given) {
      const { exports } = new Instance(...given);
      const runplayback_advance = (run) => [(now += 10), exports.runplayback_advance(run)];
      return { exports: { ...exports, runplayback_advance } };
    };
  }`;
  for (const [gpuCost, device] of [
    [2, "gpu"],
    [30, "cpu"],
  ]) {
    const page = await openOnGpu(t, prelude(gpuCost));
    await sim(page, (sim) => sim.removeAttribute("device"));
    await assertOn("cpu", page, "n=500&step=10");
    await replay(page, LARGE);
    await eventually(async () => {
      await sim(page, (sim) => sim.advance(1));
      return page
        .workers()
        .at(-1)
        .evaluate(() => globalThis.submitted >= 6 + 7);
    });
    await sim(page, (sim) => sim.advance(5));
    const taken = await snapshot(page);
    assert.deepEqual([taken.hash, taken.device], [nativeHash(await linkOf(page)), device]);
  }
});

test("the page says which device is at work and why, and lets the user choose", async (t) => {
  const viewport = { width: 520, height: 300 };
  const link = `${LARGE}&charts=none&zoom=30`;
  const explained = async (page) => {
    await button(page, "Explain why it is on the CPU").click();
    return page.locator(".real-pace");
  };
  const without = await openApp(t, link, { viewport });
  await (await explained(without)).getByText("WebGPU is not offered here.").waitFor();
  await without.close();

  const page = await openApp(t, link, { viewport, ...withGpu });
  await (await explained(page)).getByText("This GPU is only software.").waitFor();
  await page.getByRole("combobox", { name: "Device" }).selectOption("gpu");
  await page.getByText(/steps\/s.* on the GPU/).waitFor();
  await button(page, "Pause").click();
  assert.equal((await snapshot(page)).hash, nativeHash(await linkOf(page)));
});

test("in a scripts-only sandbox, a run that asks for the GPU is still right", async (t) => {
  const page = await newTab(t, withGpu);
  const inner = hostPage(
    `<script src="${site.app}/flockwork.js"></script><flock-sim hidden device="gpu"></flock-sim>`,
  );
  await page.goto(hostPage(`<iframe sandbox="allow-scripts" src="${inner}"></iframe>`));
  const [frame, link] = [page.frameLocator("iframe"), "n=100&step=10"];
  const { hash, device } = await replay(frame, link);
  assert.equal(hash, nativeHash(link));
  if (device === "cpu") assert.match(await reasonOf(frame), /not offered|has failed/);
});
