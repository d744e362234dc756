// Everything on the page outside the canvas. Text reaches it only as `textContent`.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export const program = element("program", HTMLElement);
export const canvas = element("canvas", HTMLCanvasElement);
export const playButton = element("play", HTMLButtonElement);

/** What the application last said of itself. */
export const state = { isStaged: false, hasUnsavedEdits: false, hasFailed: false };

/**
 * Leaves unchanged text alone, which a screen reader would otherwise speak again.
 * @param {Element} target
 * @param {string} text
 */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Covers the page for good. Only the first cause is shown, since the rest follow from it.
 * @param {string} id
 * @param {string} [reason]
 */
function endWith(id, reason) {
  if (state.hasFailed) return;
  state.hasFailed = true;
  program.inert = true;
  element("loading", HTMLElement).hidden = true;
  element(id, HTMLElement).hidden = false;
  if (reason !== undefined) setText(element(`${id}-reason`, HTMLElement), reason);
}

export function showUnsupported() {
  element("insecure", HTMLElement).hidden = isSecureContext;
  element("film", HTMLVideoElement).src = "reveal.mp4";
  endWith("unsupported");
}

/** @param {string} reason */
export function showBadLink(reason) {
  endWith("bad-link", reason);
}

/** @param {string} reason */
export function showFailure(reason) {
  endWith("failure", reason);
}

/** @returns {boolean} It is false on iOS. */
export function canAskBeforeLeaving() {
  return "onbeforeunload" in window;
}

/** @returns {boolean} It is true on phones and tablets, before they have been touched. */
export function hasCoarsePointer() {
  return matchMedia("(pointer: coarse)").matches;
}

/** @param {string} query */
export function showQuery(query) {
  history.replaceState(null, "", query ? `?${query}` : location.pathname);
}

/** The program then takes no input, so the focus, the wheel and swipes stay with the host's page. */
export function showEmbedded() {
  program.inert = true;
  playButton.hidden = false;
}

/**
 * @param {string} title
 * @param {string} status
 * @param {string} message
 */
export function showWords(title, status, message) {
  setText(document.getElementsByTagName("title")[0], `${title} - Senesce`);
  setText(element("status", HTMLElement), status);
  setText(element("message", HTMLElement), message);
}

/**
 * Called for every frame.
 * @param {boolean} isRunning
 * @param {boolean} isStaged
 * @param {boolean} hasUnsavedEdits
 */
export function showState(isRunning, isStaged, hasUnsavedEdits) {
  const loading = element("loading", HTMLElement);
  if (!loading.hidden) {
    loading.hidden = true;
    document.documentElement.classList.toggle("takes-gestures", !program.inert);
    canvas.focus();
  }
  setText(playButton, isRunning ? "Pause" : "Play");
  state.hasUnsavedEdits = hasUnsavedEdits;
  if (state.isStaged !== isStaged) {
    state.isStaged = isStaged;
    followTheStage();
  }
}

/** Browsers go full screen only just after a gesture, and some never do. The stage works without. */
export function followTheStage() {
  if (!state.isStaged && document.fullscreenElement) {
    void document.exitFullscreen();
  } else if (
    state.isStaged &&
    !document.fullscreenElement &&
    document.fullscreenEnabled &&
    navigator.userActivation.isActive
  ) {
    document.documentElement.requestFullscreen().catch(() => {});
  }
}
