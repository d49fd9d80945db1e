// Firefox and WebKitGTK as Debian packages them. Playwright drives only its own builds of those, so
// this speaks the few WebDriver commands that the tests need.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Site } from "./site.js";

const PATIENCE_MS = 30_000;
const POLL_MS = 50;
/** The key under which WebDriver gives an element's id. */
const ELEMENT_ID = "element-6066-11e4-a52e-4f735466cecf";

export const KEYS = { control: "\uE009", enter: "\uE007", down: "\uE015" };

export const ENGINES = {
  Firefox: () => ({
    driver: [program("geckodriver")],
    capabilities: {
      "moz:firefoxOptions": {
        binary: process.env.FIREFOX ?? program("firefox-esr", "firefox"),
        args: ["-headless"],
      },
    },
  }),
  // It has no headless mode, so it gets a display of its own.
  WebKitGTK: () => ({
    driver: [program("xvfb-run"), "--auto-servernum", program("WebKitWebDriver")],
    capabilities: {},
  }),
};

function program(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH. Run \`. scripts/setup\`.`);
  return found;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Tries until `attempt` stops throwing, and gives its last error if it never does. */
export async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(POLL_MS);
  }
}

export class Session {
  #address;

  /** Starts a browser of `ENGINES`, which ends with the test. */
  static async start(t, engine) {
    const { driver, capabilities } = engine();
    const [command, ...options] = driver;
    const port = await freePort();

    // In a process group of its own, so that the display and the browser end with the driver.
    const child = spawn(command, [...options, `--port=${port}`], {
      detached: true,
      stdio: "ignore",
      env: { ...process.env, HOME: new Site().folder },
    });
    const session = new Session();
    session.#address = `http://127.0.0.1:${port}`;
    let isOpen = false;
    t.after(async () => {
      try {
        if (isOpen) await session.#send("DELETE", "");
      } finally {
        process.kill(-child.pid);
      }
    });

    await eventually(() => session.#send("GET", "/status"));
    const { sessionId } = await session.#send("POST", "/session", {
      capabilities: { alwaysMatch: capabilities },
    });
    session.#address += `/session/${sessionId}`;
    isOpen = true;
    return session;
  }

  goto(url) {
    return this.#send("POST", "/url", { url });
  }

  /** Runs a function in the page. */
  evaluate(inPage, ...args) {
    const script = `return (${inPage})(...arguments)`;
    return this.#send("POST", "/execute/sync", { script, args });
  }

  texts(selector) {
    return this.evaluate(
      (selector) => [...document.querySelectorAll(selector)].map((part) => part.textContent),
      selector,
    );
  }

  async click(selector) {
    await this.#send("POST", `${await this.#find(selector)}/click`, {});
  }

  async type(selector, text) {
    await this.#send("POST", `${await this.#find(selector)}/value`, { text });
  }

  /** Holds the keys down together, and lets them go. */
  async press(...keys) {
    const downs = keys.map((value) => ({ type: "keyDown", value }));
    const ups = keys.map((value) => ({ type: "keyUp", value })).reverse();
    const keyboard = { type: "key", id: "keyboard", actions: [...downs, ...ups] };
    await this.#send("POST", "/actions", { actions: [keyboard] });
  }

  async #find(selector) {
    const query = { using: "css selector", value: selector };
    const found = await eventually(() => this.#send("POST", "/element", query));
    return `/element/${found[ELEMENT_ID]}`;
  }

  async #send(method, path, body) {
    const response = await fetch(this.#address + path, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(2 * PATIENCE_MS),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${method} ${path}: ${value.error}: ${value.message}`);
    return value;
  }
}
