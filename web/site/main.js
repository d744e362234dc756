// Loads the program, and passes on the events that eframe does not.

import { expectCopy } from "./clipboard.js";
import { read, reasonFor } from "./files.js";
import * as page from "./page.js";
import load, * as senesce from "./senesce.js";

/** The share of the device's memory that universes may take. */
const MEMORY_SHARE = 1 / 4;
/** For browsers that do not tell. */
const ASSUMED_GIBIBYTES = 4;
/** Before eframe, which lets no event that it uses go further. */
const FIRST = { capture: true };

/** @returns {Promise<Response>} */
async function fetchProgram() {
  const response = await fetch("senesce_bg.wasm");
  if (!response.ok || !response.body) {
    throw new Error(`the program could not be fetched (${response.status})`);
  }
  const progress = page.element("progress", HTMLProgressElement);
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, output) {
      progress.value += chunk.length;
      output.enqueue(chunk);
    },
    // What is left, compiling and making the universe, has no measure.
    flush: () => progress.removeAttribute("value"),
  });
  // Browsers compile it as it arrives only under this type, which not every host sends.
  const headers = { "Content-Type": "application/wasm" };
  return new Response(response.body.pipeThrough(counter), { headers });
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} transfer
 */
function openAnyFile(event, transfer) {
  const file = transfer?.files[0];
  if (!file) return;
  event.preventDefault();
  event.stopPropagation();
  if (!page.program.inert) senesce.openFile(read(file));
}

/** @param {KeyboardEvent} event */
function keepOurKeys(event) {
  if (event.target !== page.canvas || event.altKey) return;
  const command = event.ctrlKey || event.metaKey;
  if (senesce.claimsKey(event.key, command, event.shiftKey)) event.preventDefault();
  // eframe acts on a click, a copy and a cut inside their gestures, but on a key only in the next frame.
  if (senesce.copiesLink(event.key, command, event.shiftKey)) expectCopy();
}

function listen() {
  addEventListener("drop", (event) => openAnyFile(event, event.dataTransfer), FIRST);
  addEventListener("paste", (event) => openAnyFile(event, event.clipboardData), FIRST);
  addEventListener("keydown", keepOurKeys, FIRST);
  // A touch follows each of these, and only it tells a finger from a mouse.
  const ignoreFingers = (/** @type {PointerEvent} */ event) => {
    if (event.pointerType === "touch") event.stopPropagation();
  };
  addEventListener("pointerdown", ignoreFingers, FIRST);
  // A link that opens on the stage has had no gesture to go full screen with.
  addEventListener("keydown", page.followTheStage, FIRST);
  addEventListener("pointerup", page.followTheStage, FIRST);
  addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement && page.state.isStaged) senesce.pressEscape();
  });
  addEventListener("beforeunload", (event) => {
    if (page.state.hasUnsavedEdits && !page.state.hasFailed) event.preventDefault();
  });
  page.playButton.addEventListener("click", () => senesce.goOrStop());
}

async function start() {
  if (!("gpu" in navigator) || !(await navigator.gpu.requestAdapter())) {
    return page.showUnsupported();
  }
  await load({ module_or_path: fetchProgram() });
  listen();
  const gibibytes =
    "deviceMemory" in navigator ? Number(navigator.deviceMemory) : ASSUMED_GIBIBYTES;
  const address = location.origin + location.pathname;
  await senesce.launch(page.canvas, address, location.search, gibibytes * 1024 * MEMORY_SHARE);
}

page.element("restart", HTMLButtonElement).addEventListener("click", () => location.reload());
start().catch((thrown) => page.showFailure(reasonFor(thrown)));
