import { chromium } from "playwright-core";

/** The Chromium that xtask found, with WebGL in software so that no GPU is needed. */
export function launchChromium(flags = [], variables = {}) {
  return chromium.launch({
    executablePath: process.env.FLOCKWORK_CHROMIUM,
    env: { ...process.env, ...variables },
    args: ["--enable-unsafe-swiftshader", "--disable-quic", ...flags],
  });
}
