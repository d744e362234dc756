import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { SITE } from "./host.js";
import { Stand } from "./visitor.js";

const stand = await Stand.open();
after(() => stand.close());

/** @typedef {{device?: GPUDevice, bytes: number, objects: number, submissions: number}} Account */

/** Runs in the page. What is only dropped, and not destroyed, stays on the account. */
function keepAccount() {
  /** @type {Account} */
  const account = { bytes: 0, objects: 0, submissions: 0 };
  Object.assign(globalThis, { account });
  /**
   * @template {GPUBuffer | GPUTexture | GPUQuerySet} T
   * @param {T} resource
   * @param {number} bytes
   * @returns {T}
   */
  const count = (resource, bytes) => {
    account.bytes += bytes;
    account.objects++;
    const destroy = resource.destroy.bind(resource);
    resource.destroy = () => {
      account.bytes -= bytes;
      account.objects--;
      return destroy();
    };
    return resource;
  };
  const { createBuffer, createTexture, createQuerySet } = GPUDevice.prototype;
  /** @param {GPUBufferDescriptor} descriptor */
  GPUDevice.prototype.createBuffer = function (descriptor) {
    account.device = this;
    return count(createBuffer.call(this, descriptor), descriptor.size);
  };
  /** @param {GPUTextureDescriptor} descriptor */
  GPUDevice.prototype.createTexture = function (descriptor) {
    const texture = createTexture.call(this, descriptor);
    const texels = texture.width * texture.height * texture.depthOrArrayLayers;
    return count(texture, texels * (texture.format === "rgba32uint" ? 16 : 4));
  };
  /** @param {GPUQuerySetDescriptor} descriptor */
  GPUDevice.prototype.createQuerySet = function (descriptor) {
    return count(createQuerySet.call(this, descriptor), descriptor.count * 8);
  };
  const { submit } = GPUQueue.prototype;
  /** @param {GPUCommandBuffer[]} commands */
  GPUQueue.prototype.submit = function (commands) {
    account.submissions++;
    return submit.call(this, commands);
  };
}

/**
 * @param {import("./visitor.js").Visitor} visitor
 * @returns {Promise<Account>}
 */
function accountOf(visitor) {
  return visitor.page.evaluate("({ ...account, device: undefined })");
}

test("the whole site is under 3.5 MB gzipped", () => {
  const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  assert(sizes.reduce((sum, size) => sum + size) < 3.5e6, `${sizes}`);
});

test("without WebGPU the page says what is needed, and plays the film", async (context) => {
  const plain = await Stand.open({ hasWebGpu: false });
  context.after(() => plain.close());
  await plain.visit({}, async (visitor) => {
    await visitor.open("");
    await visitor.alert("needs WebGPU");
    await visitor.page.waitForFunction(
      () => (document.querySelector("video")?.currentTime ?? 0) > 0,
    );
  });
});

test("a lost device gets a message, and a restart that works", () =>
  stand.visit({}, async (visitor) => {
    await visitor.page.addInitScript(keepAccount);
    await visitor.open("?size=64&density=0&cells=9&paused");
    await visitor.status("9 live cells");
    await visitor.page.evaluate("account.device.destroy()");
    await visitor.alert("the GPU was lost");
    await visitor.page.getByRole("button", { name: "Restart" }).click();
    await visitor.page.locator("#failure").waitFor({ state: "hidden" });
    await visitor.status("9 live cells");
  }));

test("a hidden tab keeps its edits, and then rests", () =>
  stand.visit({}, async (visitor) => {
    /** @param {boolean} hidden */
    const setHidden = (hidden) =>
      visitor.page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, hidden);
    await visitor.page.addInitScript(keepAccount);
    await visitor.open("?size=64&seed=1&birth=0.01");
    await visitor.press("a");
    await setHidden(true);
    await visitor.snapshotsKept(1);
    const { submissions } = await accountOf(visitor);
    await visitor.frames(60);
    assert.equal((await accountOf(visitor)).submissions, submissions);
    await setHidden(false);
    await visitor.frames(10);
    assert((await accountOf(visitor)).submissions > submissions);
  }));

test("GPU memory stays flat over fifty changes of scene", () =>
  // Small, because a frame costs a software adapter more than a scene does.
  stand.visit({ viewport: { width: 320, height: 240 } }, async (visitor) => {
    await visitor.page.addInitScript(keepAccount);
    await visitor.open("?size=64&paused");
    const accounts = [];
    for (let change = 1; change <= 50; change++) {
      const scene = `name = "Scene ${change}"\nsize = ${change % 2 ? 300 : 400}\ndensity = 35\npaused = true`;
      await visitor.drop(`${change}.toml`, scene);
      await visitor.page.waitForFunction(
        (title) => document.title.startsWith(title),
        `${change}.toml`,
      );
      await visitor.page.keyboard.press("Space");
      await visitor.status("Generation 1,");
      if (change % 10 === 0) accounts.push(await accountOf(visitor));
    }
    // Undo keeps the last eight scenes, so the account is full by the tenth.
    const [first, last] = [accounts[0], accounts[4]];
    assert(
      last.bytes < first.bytes * 1.02 && last.objects < first.objects + 10,
      JSON.stringify(accounts),
    );
  }));
