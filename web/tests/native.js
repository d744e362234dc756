// The native program, for the page to be compared with.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PROGRAM =
  process.env.SENESCE ?? fileURLToPath(new URL("../../target/debug/senesce", import.meta.url));
const FOLDER = mkdtempSync(join(tmpdir(), "senesce-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true }));

/**
 * @param {string} name
 * @returns {string} Its path in the folder that the program runs in.
 */
export function scratch(name) {
  return join(FOLDER, name);
}

/**
 * @param {string} options Those of `senesce run`.
 * @param {NodeJS.ProcessEnv} [environment]
 * @returns {{generation: number, population: number, seconds: number}}
 */
export function run(options, environment) {
  const env = { ...process.env, ...environment };
  const words = ["run", "--json", ...options.split(" ")];
  return JSON.parse(execFileSync(PROGRAM, words, { cwd: FOLDER, env, encoding: "utf8" }));
}

/**
 * @param {string} options Those of `senesce run`.
 * @returns {string} What the page should say of the same universe.
 */
export function statusOf(options) {
  const { generation, population } = run(`${options} --engine cpu`);
  return `Generation ${generation.toLocaleString("en")}, ${population.toLocaleString("en")} live cells`;
}
