// Files that come from the user.

/** @typedef {{name: string, bytes: Uint8Array}} Contents */

/** The program has 4 GiB of memory in all, and a file takes several times its own size to open. */
const MAX_FILE_MEBIBYTES = 512;

/**
 * @param {unknown} thrown
 * @returns {string}
 */
export function reasonFor(thrown) {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/**
 * @param {File} file
 * @returns {Promise<Contents>}
 */
export async function read(file) {
  if (file.size > MAX_FILE_MEBIBYTES * 2 ** 20) {
    throw new Error(
      `${file.name} is larger than the ${MAX_FILE_MEBIBYTES} MiB that a page can take`,
    );
  }
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** @returns {Promise<Contents | undefined>} */
export async function pickFile() {
  const input = document.createElement("input");
  input.type = "file";
  await new Promise((resolve) => {
    input.addEventListener("change", resolve);
    input.addEventListener("cancel", resolve);
    // Safari takes a click only inside the gesture itself, and this for a while after.
    input.showPicker();
  });
  const file = input.files?.[0];
  return file && read(file);
}
