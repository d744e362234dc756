// Chromium, made to behave as Safari, iOS and Firefox do where they differ.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Stand } from "./visitor.js";

const stand = await Stand.open();
after(() => stand.close());

/** Runs in the page. */
function actAsSafari() {
  Reflect.deleteProperty(GPUDevice.prototype, "onuncapturederror");
  const { createComputePipeline } = GPUDevice.prototype;
  /** @param {GPUComputePipelineDescriptor} descriptor */
  GPUDevice.prototype.createComputePipeline = function (descriptor) {
    Object.assign(globalThis, { device: this });
    if (Object.keys(descriptor.compute.constants ?? {}).length) throw new Error("an override");
    return createComputePipeline.call(this, descriptor);
  };
  const write = navigator.clipboard.write.bind(navigator.clipboard);
  const isInGesture = () =>
    ["copy", "cut", "keydown", "pointerup"].includes(window.event?.type ?? "");
  navigator.clipboard.write = (items) =>
    isInGesture() ? write(items) : Promise.reject(new Error("no gesture"));
  navigator.clipboard.writeText = (text) => write([new ClipboardItem({ "text/plain": text })]);
  HTMLInputElement.prototype.click = () => {};
}

/** Runs in the page. */
function actAsIos() {
  Reflect.deleteProperty(window, "onbeforeunload");
  /** @type {IDBDatabase[]} */
  const connections = [];
  const { open } = IDBFactory.prototype;
  /** @type {IDBFactory["open"]} */
  IDBFactory.prototype.open = function (name, version) {
    const opening = open.call(this, name, version);
    opening.addEventListener("success", () => connections.push(opening.result));
    return opening;
  };
  Object.assign(globalThis, { closeConnections: () => connections.forEach((one) => one.close()) });
}

/** Runs in the page. A finished readback is reported only at the next submission, and never by a timer. */
function actAsFirefox() {
  /** @type {(() => void)[]} */
  const finished = [];
  const { mapAsync } = GPUBuffer.prototype;
  /** @type {GPUBuffer["mapAsync"]} */
  GPUBuffer.prototype.mapAsync = async function (mode, offset, size) {
    await mapAsync.call(this, mode, offset, size);
    return new Promise((resolve) => finished.push(() => resolve(undefined)));
  };
  const { submit } = GPUQueue.prototype;
  /** @param {GPUCommandBuffer[]} commands */
  GPUQueue.prototype.submit = function (commands) {
    finished.splice(0).forEach((report) => report());
    return submit.call(this, commands);
  };
}

test("Safari gets the lens, the charts, dying states, the clipboard and a reason for an error", () =>
  stand.visit({ permissions: ["clipboard-read", "clipboard-write"] }, async (visitor) => {
    await visitor.page.addInitScript(actAsSafari);
    await visitor.open("?size=24&rule=345/2/4&seed=1&paused");
    await visitor.press("l", "g", "Space");
    await visitor.status(/Generation 1, \d+ live cells/);
    assert.match((await visitor.copyLink()).search, /generations=1/);
    await visitor.press("Control+a", "Control+x");
    await visitor.status(", 0 live cells");
    assert.match(await visitor.page.evaluate(() => navigator.clipboard.readText()), /345\/2\/4/);
    await Promise.all([visitor.page.waitForEvent("filechooser"), visitor.press("Control+o")]);

    await visitor.page.evaluate("device.createBuffer({ size: 4, usage: 0 })");
    // An idle page hears of an error only after its next submission.
    await visitor.page.evaluate("device.queue.submit([])");
    await visitor.alert("the GPU reported an error");
  }));

test("iOS keeps edits after it has closed the database in the background", () =>
  stand.visit({}, async (visitor) => {
    await visitor.page.addInitScript(actAsIos);
    await visitor.open("?size=64&density=0&paused");
    await visitor.page.evaluate("closeConnections()");
    await visitor.press("a");
    await visitor.snapshotsKept(1);
  }));

test("Firefox is made to report its readbacks while the page is loading", () =>
  stand.visit({}, async (visitor) => {
    await visitor.page.addInitScript(actAsFirefox);
    await visitor.open("?rle=bo$2bo$3o!&size=40&cells=9&paused");
    await visitor.status("14 live cells");
  }));
