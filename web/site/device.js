// What browsers other than Chromium need done to the GPU's device.

/** This is as often as a browser runs a timer. */
const NUDGE_MILLISECONDS = 4;

/** @type {GPUDevice | undefined} */
let watched;
let pendingReadbacks = 0;
/** @type {number | undefined} */
let timer;

/**
 * @param {GPUDevice} device
 * @param {(message: string) => void} onError
 */
export function watchDevice(device, onError) {
  watched = device;
  device.addEventListener("uncapturederror", (event) => onError(event.error.message));
}

/** Firefox looks for finished work only every 100 ms, or when something is submitted. */
function nudge() {
  if (pendingReadbacks > 0) return watched?.queue.submit([]);
  clearInterval(timer);
  timer = undefined;
}

/** @param {number} change 1 for a readback that has been asked for, and -1 for one that has come. */
export function noteReadback(change) {
  pendingReadbacks += change;
  timer ??= window.setInterval(nudge, NUDGE_MILLISECONDS);
}
