import assert from "node:assert/strict";
import { after, test } from "node:test";

import { statusOf } from "./native.js";
import { Stand } from "./visitor.js";

const stand = await Stand.open();
after(() => stand.close());

test("a link gives the population that the command line gives", () =>
  stand.visit({}, async (visitor) => {
    for (const query of [
      "size=321x150&topology=klein&seed=41&death=0.02&generations=257",
      "size=200x90&seed=7&death=0.3&onset=2&full=9&birth=1e-3&cells=40&generations=60",
      "rule=B36/S23:T400+7,380&seed=2&no-ages&generations=100",
    ]) {
      await visitor.open(`?${query}&paused`);
      await visitor.status(statusOf(`--${query.replaceAll("&", " --")}`));
    }
  }));

test("a link holds twins, which run as they do natively", () =>
  stand.visit({}, async (visitor) => {
    const shared = "size=96x64&seed=4&death=0.2&birth=3e-4&full=100&generations=150";
    const [a, b] = [40, 20].map((onset) =>
      statusOf(`--${shared.replaceAll("&", " --")} --onset ${onset}`),
    );
    assert.notEqual(a, b);
    await visitor.open(`?${shared}&onset=40&twin-onset=20&difference&paused`);
    await visitor.status(b);
    assert((await visitor.copyLink()).search.endsWith("&twins&difference&twin-onset=20"));
    await visitor.press("q");
    await visitor.status(a);
    await visitor.press("2", "Control+z", "q");
    await visitor.status(b);
  }));

test("a copied link opens the same cells and the same view", () =>
  stand.visit({}, async (visitor) => {
    await visitor.open("?size=120x80&seed=5&birth=0.001&paused&zoom=20&centre=30.5,40");
    await visitor.press("Tab");
    const ran = await visitor.status("Generation 100,");
    const recipe = await visitor.copyLink();
    assert.equal(
      recipe.search,
      "?size=120x80&seed=5&birth=0.001&generations=100&paused&zoom=20&centre=30.5,40",
    );

    await visitor.press("a");
    const edited = await visitor.status(new RegExp(`^(?!${ran})`));
    const cells = await visitor.copyLink();
    await visitor.press("Space");
    const next = await visitor.status("Generation 101,");

    visitor.page.on("dialog", (dialog) => dialog.accept());
    await visitor.open(`${recipe.search}&embed`);
    await visitor.status(ran);
    await visitor.open(`${cells.search}&embed`);
    await visitor.status(edited);
    await visitor.open(`${cells.search}&embed&generations=1`);
    await visitor.status(next);
  }));

test("a bad link gets a message that names the option, as text", () =>
  stand.visit({}, async (visitor) => {
    for (const [query, wanted] of [
      ["death=2", '"death"'],
      ["size=900000", '"size"'],
      ["rle=2000000o$2000000o$2000000o!", '"rle"'],
      ["file=glider.rle", "cannot fetch"],
      ["preset=<b>bold</b>", "<b>bold</b>"],
    ]) {
      await visitor.open(`?${query}`);
      await visitor.alert(wanted);
      assert.equal(await visitor.page.locator("b").count(), 0);
    }
  }));

test("the talk moves on a step at a key, and Escape leaves it", () =>
  stand.visit({}, async (visitor) => {
    await visitor.open("?preset=glider-gun&present");
    const first = await visitor.message(/./);
    await visitor.press("PageDown");
    await visitor.message(new RegExp(`^(?!${first.slice(0, 12)}).`));
    assert(await visitor.page.evaluate(() => document.fullscreenElement !== null));
    await visitor.press("Escape");
    await visitor.message(/^$/);
    await visitor.page.waitForFunction(() => document.fullscreenElement === null);
  }));

test("the blended picture, activity, the surface and finding things all work", () =>
  stand.visit({}, async (visitor) => {
    await visitor.open("?rle=bo$2bo$3o!&size=60&topology=klein&generations=9&paused&fit");
    await visitor.status("Generation 9,");
    await visitor.press("w");
    await visitor.message("Glider: spaceship, period 4");
    let before = await visitor.page.screenshot();
    for (const key of ["v", "3", "Shift+S"]) {
      await visitor.press(key);
      const after = await visitor.page.screenshot();
      assert(!after.equals(before), `${key} changed nothing`);
      before = after;
    }
    await visitor.open("?size=1500&landscape&seed=3&no-ages&generations=3&paused&afterglow=9");
    await visitor.status(statusOf("--size 1500 --landscape --seed 3 --no-ages --generations 3"));
  }));

test("the map opens at a key, and a double click opens one of its members", () =>
  stand.visit({}, async (visitor) => {
    await visitor.open("?size=64&density=30&seed=3&paused");
    const before = await visitor.status("Generation 0,");
    await visitor.press("d", "Enter");
    await visitor.status("The map of outcomes");
    // There is nothing to open until the members have started.
    const map = visitor.page.getByRole("status").filter({ hasText: "The map" });
    for (let tries = 0; tries < 100 && (await map.count()) > 0; tries++) {
      await visitor.page.mouse.dblclick(300, 300);
      await visitor.frames(10);
    }
    assert.notEqual(await visitor.status("live cells"), before);
  }));

test("an embedded picture has a play button, and nothing else to press", () =>
  stand.visit({}, async (visitor) => {
    await visitor.open("?rle=bo$2bo$3o!&size=40&embed&paused");
    await visitor.click(450, 300);
    await visitor.status("Generation 0, 5 live cells");
    await visitor.page.getByRole("button", { name: "Play" }).click();
    await visitor.status("Running");
    await visitor.frames(10);
    await visitor.page.getByRole("button", { name: "Pause" }).click();
    await visitor.status(/^Generation [1-9][\d,]*, 5 live cells$/);
  }));

test("an embedded picture leaves the focus and the wheel to its host", () =>
  stand.visit({}, async ({ page, address }) => {
    const frame = `<iframe src="./?preset=glider-gun&embed" width="600" height="400"></iframe>`;
    const body = `<input autofocus /><br />${frame}<p style="height: 3000px"></p>`;
    await page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body }));
    await page.goto(`${address}host.html`);
    await page.frameLocator("iframe").locator("#loading").waitFor({ state: "hidden" });
    await page.keyboard.type("typed");
    assert.equal(await page.locator("input").inputValue(), "typed");
    await page.mouse.move(300, 200);
    await page.mouse.wheel(0, 100);
    await page.waitForFunction(() => scrollY > 0);
  }));
