// A site in a temporary folder, built by the real binary.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const CHECKOUT = fileURLToPath(new URL("../../..", import.meta.url));
/** `cargo test` builds it. */
export const BINARY = resolve(CHECKOUT, process.env.CARGO_TARGET_DIR ?? "target", "debug/zenrei");

const scratch = mkdtempSync(join(tmpdir(), "zenrei-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export class Site {
  folder = mkdtempSync(join(scratch, "site-"));
  out = join(this.folder, "public");
  /** Added to the environment of each command. */
  variables = {};

  /** Paths are relative to the site: `content/a.md`, `zenrei.toml`. */
  constructor(files = {}) {
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  /** The example knowledge base. */
  static example() {
    const site = new Site();
    for (const name of ["content", "zenrei.toml"])
      cpSync(join(CHECKOUT, name), join(site.folder, name), { recursive: true });
    return site;
  }

  write(name, text) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
    return this;
  }

  /** Gives standard output, and throws unless the command succeeds. */
  run(...words) {
    const env = { ...process.env, ...this.variables };
    return execFileSync(BINARY, words, { cwd: this.folder, env, encoding: "utf8", stdio: "pipe" });
  }

  build(...options) {
    this.run("build", ...options);
    return this;
  }
}

/** A write-up. JSON is also YAML, so any text is safe as a field's value. */
export function writeUp(fields, body = "") {
  const lines = Object.entries(fields).map(
    ([name, value]) => `${name}: ${JSON.stringify(value)}\n`,
  );
  return `---\n${lines.join("")}---\n\n${body}\n`;
}
