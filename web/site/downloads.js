// Downloads. A browser may block one, or keep only one of two, and it never tells the page.
// So each stays on the page as a link for a while, and one that holds the user's work stays until they say that it arrived.

import { canvas, element } from "./page.js";

const LINK_MILLISECONDS = 15_000;
/** Long enough for any browser to have started a download from the link. */
const BYTES_MILLISECONDS = 60_000;

/** @type {Map<string, {row: HTMLElement, link: HTMLAnchorElement, timer: number}>} */
const offered = new Map();

/** @param {string} name */
function withdraw(name) {
  const offer = offered.get(name);
  if (!offer) return;
  offered.delete(name);
  clearTimeout(offer.timer);
  offer.row.remove();
  setTimeout(() => URL.revokeObjectURL(offer.link.href), BYTES_MILLISECONDS);
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  withdraw(name);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.textContent = name;
  link.title = "Download it again";
  const row = document.createElement("p");
  row.append(link);
  element("downloads", HTMLElement).append(row);
  offered.set(name, {
    row,
    link,
    timer: window.setTimeout(() => withdraw(name), LINK_MILLISECONDS),
  });
  link.click();
}

/**
 * @param {string} name Of a download that has just begun.
 * @returns {Promise<void>} It stays pending unless the user says yes.
 */
export function askIfItArrived(name) {
  return new Promise((resolve) => {
    const offer = offered.get(name);
    if (!offer) return;
    clearTimeout(offer.timer);
    const yes = document.createElement("button");
    yes.className = "button";
    yes.textContent = "Yes";
    yes.addEventListener("click", () => {
      withdraw(name);
      canvas.focus();
      resolve();
    });
    offer.row.prepend("Did ");
    offer.row.append(" arrive? ", yes);
  });
}
