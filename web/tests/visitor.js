// Works the page in headless Chromium, as a visitor does.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

import { serve } from "./host.js";
import { scratch } from "./native.js";

/** With fewer of these there is no adapter, or it is lost at the first frame. */
const WEBGPU_FLAGS = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];
const OFFLINE_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];
/** Only a hang takes this long. */
const PATIENCE_MILLISECONDS = 120_000;

/** @returns {string} */
function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found =
    process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync);
  assert(found, "there is no chromium on the PATH: install it, or set CHROMIUM");
  return found;
}

/** A browser, and a host for it to visit. */
export class Stand {
  /**
   * @param {import("playwright-core").Browser} browser
   * @param {Awaited<ReturnType<typeof serve>>} host
   */
  constructor(browser, host) {
    this.browser = browser;
    this.host = host;
  }

  /** @param {{hasWebGpu: boolean}} options */
  static async open({ hasWebGpu } = { hasWebGpu: true }) {
    const args = [...OFFLINE_FLAGS, ...(hasWebGpu ? WEBGPU_FLAGS : [])];
    return new Stand(
      await chromium.launch({ executablePath: findChromium(), args }),
      await serve(),
    );
  }

  async close() {
    await this.browser.close();
    this.host.close();
  }

  /**
   * Lends `use` a visitor with empty storage. Fails if the console had a complaint meanwhile, or
   * anything was asked of another site.
   * @param {import("playwright-core").BrowserContextOptions} options
   * @param {(visitor: Visitor) => Promise<void>} use
   */
  async visit(options, use) {
    const context = await this.browser.newContext({
      viewport: { width: 900, height: 600 },
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    /** @type {string[]} */
    const complaints = [];
    context.on("weberror", (error) => complaints.push(error.error().message));
    context.on("console", (message) => {
      if (message.type() === "error") complaints.push(message.text());
    });
    context.on("request", (request) => {
      if (!request.url().startsWith(this.host.address)) complaints.push(`fetched ${request.url()}`);
    });
    try {
      await use(new Visitor(await context.newPage(), this.host.address));
    } finally {
      await context.close();
      assert.deepEqual(complaints, []);
    }
  }
}

export class Visitor {
  /**
   * @param {import("playwright-core").Page} page
   * @param {string} address
   */
  constructor(page, address) {
    this.page = page;
    this.address = address;
  }

  /** @param {string} query */
  async open(query) {
    await this.page.goto(this.address + query);
    await this.page.locator("#loading").waitFor({ state: "hidden" });
  }

  /**
   * @param {string} selector
   * @param {string | RegExp} wanted
   * @returns {Promise<string>}
   */
  async #text(selector, wanted) {
    const found = this.page.locator(selector);
    const failure = this.page.locator("#failure:visible, #bad-link:visible");
    await found
      .filter({ hasText: wanted })
      .or(failure)
      .first()
      .waitFor({ state: "attached" })
      .catch(() => {});
    const text = (await found.textContent()) ?? "";
    const fits = typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
    assert(fits, `expected ${wanted}, but the page says: ${await this.page.innerText("body")}`);
    return text;
  }

  /** @param {string | RegExp} wanted */
  status(wanted) {
    return this.#text("[role=status]", wanted);
  }

  /** @param {string | RegExp} wanted */
  message(wanted) {
    return this.#text("#message", wanted);
  }

  /** @param {string | RegExp} wanted */
  alert(wanted) {
    return this.#text("[role=alert]:visible", wanted);
  }

  /** @param {number} count */
  async frames(count) {
    for (let frame = 0; frame < count; frame++) {
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(4);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames(2);
    await this.page.mouse.click(x, y);
    await this.frames(4);
  }

  /**
   * Moves fingers together, through the same number of points each.
   * @param {[number, number][][]} paths
   */
  async touch(...paths) {
    const session = await this.page.context().newCDPSession(this.page);
    /**
     * @param {"touchStart" | "touchMove" | "touchEnd"} type
     * @param {[number, number][]} points
     */
    const send = async (type, points) => {
      const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await this.frames(paths[0].length > 1 ? 2 : 0);
    };
    // Fingers never land at quite the same moment.
    for (let count = 1; count <= paths.length; count++) {
      await send(
        "touchStart",
        paths.slice(0, count).map((path) => path[0]),
      );
    }
    for (let step = 1; step < paths[0].length; step++) {
      await send(
        "touchMove",
        paths.map((path) => path[step]),
      );
    }
    await send("touchEnd", []);
    await this.frames(4);
  }

  /** @param {string} path */
  async load(path) {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.press("Control+o"),
    ]);
    await chooser.setFiles(path);
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {"drop" | "paste"} how
   */
  async drop(name, text, how = "drop") {
    await this.page.evaluate(
      ([name, text, how]) => {
        const data = new DataTransfer();
        data.items.add(new File([text], name));
        const event =
          how === "drop"
            ? new DragEvent(how, { dataTransfer: data, bubbles: true })
            : new ClipboardEvent(how, { clipboardData: data, bubbles: true });
        document.querySelector("canvas")?.dispatchEvent(event);
      },
      [name, text, how],
    );
  }

  /**
   * @param {() => Promise<void>} act
   * @returns {Promise<string>} Where the download that `act` causes has been put.
   */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const path = scratch(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** @param {number} count Of recovery snapshots, which this waits for. */
  async snapshotsKept(count) {
    const countThem = () =>
      new Promise((resolve) => {
        const opening = indexedDB.open("senesce");
        opening.onsuccess = () => {
          const counting = opening.result.transaction("snapshots").objectStore("snapshots").count();
          counting.onsuccess = () => resolve(counting.result);
        };
      });
    const deadline = Date.now() + PATIENCE_MILLISECONDS;
    while ((await this.page.evaluate(countThem)) !== count) {
      assert(Date.now() < deadline, `there never were ${count} recovery snapshots`);
      await this.page.waitForTimeout(100);
    }
  }

  /** @returns {Promise<URL>} */
  async copyLink() {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press("Control+k");
    for (;;) {
      await this.message("Copied a link");
      const text = await this.page.evaluate(() => navigator.clipboard.readText());
      if (text) return new URL(text);
    }
  }
}
