// `zenrei search --site URL` on the slow line.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { inTurn, run } from "../measure.js";
import { SLOW, listen, openLink } from "../network/link.js";
import { median } from "../statistics.js";

/** @import { Bench, Row } from "../types.js" */

const QUERY_COUNT = 5;

/**
 * HTTP/1.1, which is all that the command speaks.
 * @param {string} folder
 */
function plainHost(folder) {
  return createServer((request, response) => {
    // Joining to the root first keeps the path inside the folder.
    readFile(join(folder, join("/", request.url ?? ""))).then(
      (body) => response.end(body),
      () => response.writeHead(404).end(),
    );
  });
}

/**
 * @param {Bench} bench
 * @param {string} name
 * @returns {Promise<Row[]>}
 */
export async function searchByAddress({ zenrei, sites, queries, newFolder }, name) {
  const server = plainHost(sites.ours.out);
  const link = await openLink(await listen(server), SLOW);

  try {
    const times = await inTurn(queries.slice(0, QUERY_COUNT), async ({ text }) => {
      const words = ["search", text, "--site", `http://127.0.0.1:${link.port}/`];
      const env = { ...process.env, XDG_CACHE_HOME: newFolder() };
      const first = await run(zenrei, words, { env });
      const again = await run(zenrei, words, { env });
      return { first: first.wall, again: again.wall };
    });
    return [
      {
        name: `${name}: with an empty cache`,
        unit: "ms",
        ours: median(times, ({ first }) => first),
      },
      { name: `${name}: again`, unit: "ms", ours: median(times, ({ again }) => again) },
    ];
  } finally {
    link.close();
    server.close();
  }
}
