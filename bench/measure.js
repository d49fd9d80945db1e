// Running programs, and repeating measurements.
import { execFile } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @import { Cost, Sides } from "./types.js" */

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function onPath(name) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, name)).find(isExecutable);
}

/** @param {string} file */
function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * @typedef {object} RunOptions
 * @property {string} [input]
 * @property {number[]} [statuses] The exit statuses that count as success.
 * @property {string} [cwd]
 * @property {NodeJS.ProcessEnv} [env]
 */

/**
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} options
 * @returns {Promise<{stdout: string, stderr: string, wall: number}>}
 */
export function run(program, args, { input = "", statuses = [0], cwd, env } = {}) {
  return new Promise((resolve, reject) => {
    const started = performance.now();
    const child = execFile(
      program,
      args,
      { cwd, env, maxBuffer: Infinity },
      (error, stdout, stderr) => {
        const wall = performance.now() - started;
        if (!error || (typeof error.code === "number" && statuses.includes(error.code))) {
          resolve({ stdout, stderr, wall });
        } else {
          const cause = tellingLine(stderr.trim() || error.message);
          reject(new Error(`${cause} (status ${error.code ?? error.signal})`));
        }
      },
    );

    // A program may exit without reading its input.
    child.stdin?.on("error", () => {});
    child.stdin?.end(input);
  });
}

/**
 * The first line that starts with "error", or else the first of all.
 * @param {string} output
 */
function tellingLine(output) {
  return /^error\b.*/im.exec(output)?.[0] ?? output.split("\n")[0];
}

/**
 * Node cannot see a child's CPU time or memory, so GNU time reports them.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {Promise<Cost>}
 */
export async function cost(program, args, options) {
  const time = onPath("gtime") ?? onPath("time");
  if (!time) throw new Error("GNU time is not on PATH");

  // The last line has the seconds in user and in system mode, and the peak memory.
  const { stderr, wall } = await run(time, ["-f", "\n%U %S %M", program, ...args], options);
  const [user, system, kibibytes] = stderr.trim().split(/\s/).slice(-3).map(Number);
  return { wall, cpu: (user + system) * 1000, memory: kibibytes * 1024 };
}

/**
 * One at a time, so that measurements do not disturb each other.
 * @template T, R
 * @param {T[]} items
 * @param {(item: T) => Promise<R>} measure
 * @returns {Promise<R[]>}
 */
export async function inTurn(items, measure) {
  const results = [];
  for (const item of items) results.push(await measure(item));
  return results;
}

/**
 * @template R
 * @param {number} count
 * @param {() => Promise<R>} measure
 */
export function repeat(count, measure) {
  return inTurn(Array.from({ length: count }), measure);
}

/**
 * @template T, R
 * @param {Sides<T>} sides
 * @param {(side: T) => Promise<R>} measure
 * @returns {Promise<Sides<R>>}
 */
export async function bothSides({ ours, peer }, measure) {
  return { ours: await measure(ours), peer: peer && (await measure(peer)) };
}
