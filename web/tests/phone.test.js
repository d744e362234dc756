import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Stand } from "./visitor.js";

const stand = await Stand.open();
after(() => stand.close());

const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/**
 * @param {import("./visitor.js").Visitor} visitor
 * @returns {Promise<{rows: number, x: number}>}
 */
async function cameraOf(visitor) {
  const options = (await visitor.copyLink()).searchParams;
  return { rows: Number(options.get("zoom")), x: parseFloat(options.get("centre") ?? "") };
}

test("on a phone, fingers tap, pan, draw and pinch, and the panel is a drawer", () =>
  stand.visit(PHONE, async (visitor) => {
    await visitor.open("?size=200&density=0&seed=1&paused&zoom=34&centre=100,100");
    await visitor.touch([[200, 300]]);
    await visitor.status("Generation 0, 1 live cell");

    await visitor.touch([
      [100, 400],
      [150, 400],
      [200, 400],
      [300, 400],
    ]);
    assert((await cameraOf(visitor)).x < 95);

    // Controls on the drawer's handle, a swipe that starts on a slider, and Controls again.
    await visitor.touch([[345, 735]]);
    await visitor.touch([
      [200, 607],
      [202, 590],
      [204, 560],
    ]);
    await visitor.touch([[345, 410]]);
    assert(!(await visitor.copyLink()).searchParams.has("birth"));
    await visitor.press("F2");
    await visitor.touch([
      [110, 500],
      [150, 500],
      [190, 500],
    ]);
    await visitor.status("Generation 0, 6 live cells");

    await visitor.touch(
      [
        [170, 400],
        [170, 400],
        [145, 400],
        [120, 400],
      ],
      [
        [220, 400],
        [220, 400],
        [245, 400],
        [270, 400],
      ],
    );
    const { rows } = await cameraOf(visitor);
    assert(Math.abs(rows - 34 / 3) < 1, `${rows} rows`);
    await visitor.status("Generation 0, 6 live cells");
  }));
