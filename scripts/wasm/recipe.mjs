// How the wasm modules are built. Every tool and flag is named here, so that the digest covers it.
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const RECIPE = {
  package: "zenrei-wasm",
  /** Each is a feature of the package, and a file in static/wasm/. */
  modules: ["search", "trace"],
  target: "wasm32-unknown-unknown",
  profile: "wasm",

  /** From conda-forge. One pinned toolchain gives the same bytes on every machine. */
  toolchain: {
    rust: "1.96.0",
    "rust-src": "1.96.0",
    "rust-std-wasm32-unknown-unknown": "1.96.0",
    binaryen: "121",
    libdeflate: "1.26",
  },

  // Panics trap at once, which drops their messages and all formatting: a quarter of the size.
  rustFlags: ["-Zunstable-options", "-Cpanic=immediate-abort"],
  // That needs the standard library built anew, which a stable compiler does only when told so.
  cargoFlags: ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"],
  environment: { RUSTC_BOOTSTRAP: "1" },

  wasmOptFlags: [
    // Laying the control flow out anew, between rounds of the usual passes, saves 1%.
    ...["-Oz", "--flatten", "--rereloop", "-Oz", "-Oz", "--gufa"],
    ...["-Oz", "--flatten", "--rereloop", "-Oz", "-Oz"],
    "--converge",
    "--always-inline-max-function-size=6",
    // The first kilobyte is the far end of the stack.
    "--low-memory-unused",
    "--zero-filled-memory",
    "--strip-producers",
    "--strip-target-features",
    "--traps-never-happen",
    "--enable-bulk-memory",
    "--enable-sign-ext",
    "--enable-nontrapping-float-to-int",
  ],
  gzipFlags: ["-12"],
};
