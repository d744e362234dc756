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

const RUNS = 3;

/**
 * Runs in the page, so that the time does not include the test driver's polling.
 * @param {string} wanted
 * @returns {Promise<number>} The seconds from the next key press until the status says `wanted`.
 */
function timeUntil(wanted) {
  return new Promise((resolve) => {
    let started = 0;
    addEventListener("keydown", () => (started = performance.now()), { capture: true });
    const status = /** @type {Element} */ (document.querySelector("[role=status]"));
    const observer = new MutationObserver(() => {
      if (status.textContent?.includes(wanted)) resolve((performance.now() - started) / 1000);
    });
    observer.observe(status, { childList: true, characterData: true, subtree: true });
  });
}

/**
 * @param {import("./visitor.js").Visitor} visitor
 * @param {string} key
 * @param {number} generation The one that the key leads to.
 * @returns {Promise<number>}
 */
async function secondsFor(visitor, key, generation) {
  const timing = visitor.page.evaluate(timeUntil, `Generation ${generation.toLocaleString("en")},`);
  await visitor.frames(8);
  await visitor.page.keyboard.press(key);
  return timing;
}

/**
 * The native figure leaves out counting the cells at the end. So this leaves out what a single
 * step takes, which is nearly all the frames between a key and the count.
 * @param {Stand} stand
 * @param {string} universe
 * @param {number} generations
 * @returns {Promise<number>}
 */
async function secondsInPage(stand, universe, generations) {
  let seconds = 0;
  await stand.visit({ viewport: { width: 1280, height: 720 } }, async (visitor) => {
    await visitor.page.addInitScript(`localStorage.senesce = "(large_step: ${generations + 1})"`);
    await visitor.open(`?${universe}&generations=${WARM_UP}&paused`);
    await visitor.status(`Generation ${WARM_UP},`);
    const single = await secondsFor(visitor, "Space", WARM_UP + 1);
    seconds = (await secondsFor(visitor, "Tab", WARM_UP + 2 + generations)) - single;
  });
  return seconds;
}

const stand = await Stand.open();
for (const [universe, generations] of CASES) {
  const options = `--${universe.replaceAll("&", " --")} --generations ${generations}`;
  console.log(options);
  for (let count = 0; count < RUNS; count++) {
    const native = run(options, SWIFTSHADER).seconds;
    const page = await secondsInPage(stand, universe, generations);
    const share = Math.round((native / page) * 100);
    console.log(`  native ${native.toFixed(1)} s, page ${page.toFixed(1)} s, ${share}%`);
  }
}
await stand.close();
