// The official MCP client, connected to the real binary as an assistant would be.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BINARY, Site } from "./site.js";

export class Assistant {
  /** `mode` is the client's way to agree on a revision. It is closed when the test `t` ends. */
  static async of(t, site, mode = "legacy", variables = {}) {
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    const args = ["mcp", "--site", site];
    const env = { XDG_CACHE_HOME: new Site().folder, ...variables };
    t.after(() => client.close());
    await client.connect(new StdioClientTransport({ command: BINARY, args, env }));

    // Once it has the list, the client holds each result to its tool's output schema.
    const { tools } = await client.listTools();
    return Object.assign(new Assistant(), { client, tools });
  }

  /** The result of a call that must succeed. */
  async call(name, input) {
    const result = await this.client.callTool({ name, arguments: input });
    assert.ok(!result.isError, result.content[0].text);
    assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
    return result.structuredContent;
  }

  /** The message of a call that must fail. */
  async refusal(name, input) {
    const result = await this.client.callTool({ name, arguments: input });
    assert.equal(result.isError, true, result.content[0].text);
    return result.content[0].text;
  }

  search(query, options) {
    return this.call("search_incidents", { query, ...options });
  }

  get(source, options) {
    return this.call("get_incident", { source, ...options });
  }

  followUps(options = {}) {
    return this.call("list_follow_ups", options);
  }
}
