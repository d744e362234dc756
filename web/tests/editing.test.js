import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { run, scratch, statusOf } from "./native.js";
import { Stand } from "./visitor.js";

const stand = await Stand.open();
after(() => stand.close());

/** Twenty pixels to a cell, near enough, on a desktop's canvas. */
const EMPTY = "?size=64&density=0&seed=1&paused&zoom=27";

test("drawing, undoing and rewinding", () =>
  stand.visit({}, async (visitor) => {
    const { mouse } = visitor.page;
    await visitor.open(EMPTY);
    await visitor.press("F2");
    await mouse.move(200, 290);
    await visitor.frames(2);
    await mouse.down();
    await mouse.move(282, 290, { steps: 4 });
    await mouse.up();
    await visitor.status("Generation 0, 5 live cells");
    await visitor.press("Space", "Space");
    await visitor.status("Generation 2, 8 live cells");
    await visitor.press("Backspace");
    await visitor.status("Generation 1, 9 live cells");
    await visitor.press("Home");
    await visitor.status("Generation 0, 5 live cells");
    await visitor.press("Control+z");
    await visitor.status("Generation 0, 0 live cells");
    await visitor.press("Control+Shift+z");
    await visitor.status("Generation 0, 5 live cells");
  }));

test("a snapshot passes from the command line to the page, and back", () =>
  stand.visit({}, async (visitor) => {
    const universe =
      "--size 150x70 --seed 3 --death 0.2 --onset 3 --full 20 --birth 0.002 --engine cpu";
    run(`${universe} --generations 50 -o there.senesce`);
    await visitor.open(EMPTY);
    await visitor.load(scratch("there.senesce"));
    await visitor.status("Generation 50,");
    await visitor.press("Tab");
    await visitor.status("Generation 150,");
    await visitor.download(() => visitor.press("Control+s"));

    run("there.senesce --generations 30 --engine cpu -o resumed.npy");
    run(`${universe} --generations 180 -o expected.npy`);
    assert.deepEqual(readFileSync(scratch("resumed.npy")), readFileSync(scratch("expected.npy")));
  }));

test("a file opens from a drop or a paste, and a bad one changes nothing", () =>
  stand.visit({}, async (visitor) => {
    await visitor.open(EMPTY);
    await visitor.drop("<i>brought.rle", "x = 3, y = 1\n3o!");
    await visitor.status("3 live cells");
    assert.equal(await visitor.page.title(), "<i>brought.rle - Senesce");
    await visitor.drop("block.rle", "x = 2, y = 2\n2o$2o!", "paste");
    await visitor.status("4 live cells");
    await visitor.drop("<i>brought.rle", "x = 3, y = 1\n3z!");
    await visitor.message("cannot open <i>brought.rle: line 2");
    await visitor.status("4 live cells");
  }));

test("a board for another program is previewed before it opens", () =>
  stand.visit({}, async (visitor) => {
    await visitor.open(EMPTY);
    await visitor.drop("board.csv", ",x,\n,,x\nx,x,x\n");
    await visitor.message('3 rows of 3 cells, with "x" live: 5 live cells');
    await visitor.status("0 live cells");
    await visitor.frames(3);
    await visitor.press("Enter");
    await visitor.status("5 live cells");
  }));

test("cells go to the clipboard and come back", () =>
  stand.visit({ permissions: ["clipboard-read", "clipboard-write"] }, async (visitor) => {
    await visitor.open("?rle=bo$2bo$3o!&size=64&paused&zoom=27");
    await visitor.press("Control+a", "Control+x");
    await visitor.status("0 live cells");
    assert.match(await visitor.page.evaluate(() => navigator.clipboard.readText()), /bo\$2bo\$3o!/);
    await visitor.press("Control+v");
    await visitor.click(100, 200);
    await visitor.status("5 live cells");
  }));

test("pictures, films and charts are downloads", () =>
  stand.visit({}, async (visitor) => {
    await visitor.open("?size=64&seed=1&paused");
    const picture = await visitor.download(async () => {
      await visitor.press("Control+p");
      await visitor.press("Enter");
    });
    assert.equal(readFileSync(picture).toString("latin1", 1, 4), "PNG");

    const film = await visitor.download(() => visitor.press("F9", "Enter", "Space", "F9"));
    assert.equal(readFileSync(film).toString("latin1", 0, 6), "GIF89a");

    await visitor.press("g", "Space");
    const population = /, ([\d,]+) live/
      .exec(await visitor.status("Generation 2,"))?.[1]
      .replace(",", "");
    const charts = await visitor.download(async () => {
      // Export charts, in the File menu.
      await visitor.click(80, 12);
      await visitor.click(120, 302);
      await visitor.press("Enter");
    });
    assert.match(readFileSync(charts, "utf8"), new RegExp(`^2,${population},`, "m"));
    // iOS keeps only one of two downloads, so each has a link.
    await visitor.page.getByRole("link", { name: "universe.csv" }).waitFor();
    await visitor.page.getByRole("link", { name: "universe.ages.csv" }).waitFor();

    for (const [name, start] of [
      ["figure.svg", "<svg"],
      ["figure.png", "\x89PNG"],
    ]) {
      const figure = await visitor.download(async () => {
        // Save charts as a picture, in the File menu.
        await visitor.click(80, 12);
        await visitor.click(120, 328);
        await visitor.press("Control+a");
        await visitor.page.keyboard.type(name);
        await visitor.press("Enter");
      });
      assert.equal(readFileSync(figure).toString("latin1", 0, 4), start);
    }
  }));

test("leaving asks about unsaved edits, and the next visit offers them back", () =>
  stand.visit({}, async (visitor) => {
    /** @type {string[]} */
    const dialogs = [];
    visitor.page.on("dialog", (dialog) => {
      dialogs.push(dialog.type());
      void dialog.accept();
    });
    await visitor.open(EMPTY);
    await visitor.press("c");
    await visitor.open(EMPTY);
    assert.deepEqual(dialogs, []);
    assert.match((await visitor.copyLink()).search, /calm/);

    await visitor.press("a");
    await visitor.status("50 live cells");
    await visitor.snapshotsKept(1);
    await visitor.open(EMPTY);
    assert.deepEqual(dialogs, ["beforeunload"]);
    await visitor.message("edits that had not been saved");
    await visitor.press("Tab", "Enter");
    await visitor.status("50 live cells");

    // A download may have been blocked, so the work is kept until the visitor says that it arrived.
    await visitor.download(() => visitor.press("Control+s", "Enter"));
    await visitor.frames(10);
    await visitor.snapshotsKept(1);
    await visitor.download(() =>
      visitor.page.getByRole("link", { name: "universe.senesce" }).click(),
    );
    await visitor.page.getByRole("button", { name: "Yes" }).click();
    await visitor.snapshotsKept(0);
    await visitor.status(statusOf("universe.senesce --generations 0"));
  }));

test("the spoken status follows every edit and every step, with no further input", () =>
  stand.visit({}, async (visitor) => {
    const { keyboard, mouse } = visitor.page;
    await visitor.open(EMPTY);
    await visitor.status("Generation 0, 0 live cells");
    for (const [index, x] of [200, 220, 240].entries()) {
      await mouse.click(x, 290);
      await visitor.status(`Generation 0, ${index + 1} live cell`);
    }
    for (const generation of [1, 2, 3]) {
      await keyboard.press("Space");
      await visitor.status(`Generation ${generation}, 3 live cells`);
    }
  }));

test("a tour's exact steps have the window's cells, backwards too, and it is filmed", () =>
  stand.visit({}, async (visitor) => {
    await visitor.open("?size=20&density=0&paused");
    const scene = new URL("../../tests/fixtures/scenes/exact-steps.toml", import.meta.url);
    const text = readFileSync(scene, "utf8").replaceAll(
      "pause = ",
      "glide = 0\nhold = 0.1\npause = ",
    );
    await visitor.drop("guns.toml", text);
    await visitor.status("Generation 0, 72 live cells");
    await visitor.press("p", "End", "ArrowLeft");
    await visitor.status("Generation 400, 367 live cells");
    await visitor.press("ArrowLeft", "ArrowLeft");
    await visitor.status("Generation 200, 156 live cells");
    await visitor.press("Home");
    await visitor.status("Generation 0, 72 live cells");
    await visitor.press("p", "Shift+V");
    const film = await visitor.download(() => visitor.press("Enter"));
    assert.equal(readFileSync(film).toString("latin1", 0, 6), "GIF89a");
  }));
