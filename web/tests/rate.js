// Times stepping in the page beside the native program, both on SwiftShader. It is not a test.

import { run } from "./native.js";
import { Stand } from "./visitor.js";

const SWIFTSHADER = {
  VK_ICD_FILENAMES: process.env.SWIFTSHADER_ICD ?? "/usr/lib/chromium/vk_swiftshader_icd.json",
};
/** @type {[string, number][]} */
const CASES = [
  ["size=4096&seed=1&no-ages", 2400],
  ["size=2048&seed=1&death=0.01&birth=1e-4", 800],
];
/** The link runs these first, so that every kernel is compiled before the clock starts. */
const WARM_UP = 21;

const stand = await Stand.open();
for (const [universe, generations] of CASES) {
  const options = `--${universe.replaceAll("&", " --")} --generations ${generations}`;
  const native = run(options, SWIFTSHADER).seconds;
  await stand.visit({ viewport: { width: 1280, height: 720 } }, async (visitor) => {
    await visitor.page.addInitScript(`localStorage.senesce = "(large_step: ${generations})"`);
    await visitor.open(`?${universe}&generations=${WARM_UP}&paused`);
    await visitor.status(`Generation ${WARM_UP},`);
    const started = performance.now();
    await visitor.page.keyboard.press("Tab");
    await visitor.status(`Generation ${(WARM_UP + generations).toLocaleString("en")},`);
    const page = (performance.now() - started) / 1000;
    const share = Math.round((native / page) * 100);
    console.log(`${options}: native ${native.toFixed(1)} s, page ${page.toFixed(1)} s, ${share}%`);
  });
}
await stand.close();
