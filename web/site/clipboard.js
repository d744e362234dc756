// The clipboard. Safari allows a copy only inside the user's gesture, but the cells come from the GPU
// some frames later. So a copy begins at once, with a promise of its text.

/** @typedef {{finish: (text: string) => Promise<void>, abandon: () => void}} Copying */

/** A key's command runs in the next frame, which is within this time. */
const CLAIM_MILLISECONDS = 5000;

/** @type {Copying | undefined} */
let expected;

/** @returns {Copying} */
function promiseText() {
  /** @type {(text: Blob) => void} */
  let give = () => {};
  /** @type {(reason: Error) => void} */
  let refuse = () => {};
  /** @type {Promise<Blob>} */
  const text = new Promise((resolve, reject) => {
    give = resolve;
    refuse = reject;
  });
  const written = (async () =>
    navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]))();
  // Only `finish` reports a failure, since an abandoned copy is none.
  for (const promise of [text, written]) promise.catch(() => {});
  return {
    finish(text) {
      give(new Blob([text], { type: "text/plain" }));
      return written;
    },
    abandon: () => refuse(new Error("the copy was abandoned")),
  };
}

/** Begins a copy for a key that the program has yet to act on. */
export function expectCopy() {
  expected?.abandon();
  const copying = promiseText();
  expected = copying;
  setTimeout(() => {
    if (expected !== copying) return;
    expected = undefined;
    copying.abandon();
  }, CLAIM_MILLISECONDS);
}

/** @returns {Copying} */
export function beginCopy() {
  const copying = expected ?? promiseText();
  expected = undefined;
  return copying;
}

/** @returns {Promise<string>} */
export async function readClipboard() {
  return navigator.clipboard.readText();
}
