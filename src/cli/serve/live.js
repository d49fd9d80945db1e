// Shows the problems of a page of `zenrei serve`, and reloads it after each build or shows why the
// build failed. Problems quote authors' text, so everything is made of text nodes.
// It is a classic script, so the function around it keeps its names from the page's own scripts.
(() => {
  /**
   * @typedef {object} Problem
   * @property {string} file
   * @property {number | null} line
   * @property {string} message
   * @property {string | null} hint
   * @property {string | null} url Of the file's page.
   *
   * @typedef {{own: Problem[], notes: Problem[], other_count: number, others: Problem[]}} Listing
   */

  const RETRY_MS = 500;
  /**
   * `build` is the build that made this page, and `next` the address that waits for another.
   * `problems` is the address of this page's problems, if the site has any.
   */
  const settings = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;

  /**
   * @template {keyof HTMLElementTagNameMap} Name
   * @param {Name} name
   * @param {string} className
   * @param {(Node | string)[]} children
   */
  function element(name, className, ...children) {
    const created = document.createElement(name);
    created.className = className;
    created.append(...children);
    return created;
  }

  /**
   * A page has one panel at most: a failed build's takes the place of the last good one's.
   * @param {HTMLElement} panel
   */
  function show(panel) {
    document.querySelector(".zenrei-panel")?.remove();
    panel.lang = "en";
    document.body.append(panel);
  }

  /** @param {Problem} problem */
  function problemItem({ file, line, message, hint, url }) {
    const place = element(url ? "a" : "span", "zenrei-place", line ? `${file}:${line}` : file);
    if (url) place.setAttribute("href", url);

    const item = element("li", "", place, " ", message);
    if (hint) item.append(element("div", "zenrei-hint", `help: ${hint}`));
    return item;
  }

  /**
   * A count that opens a list. It stays as the author left it when the page is reloaded.
   * @param {{count: number, noun?: string, where: string, startsOpen: boolean}} heading
   * @param {() => Promise<Problem[]>} load
   */
  function group({ count, noun = "problem", where, startsOpen }, load) {
    const list = element("ul", "");
    const summary = element("summary", "", `${count} ${noun}${count === 1 ? "" : "s"} ${where}`);
    const details = element("details", "", summary, list);
    const memory = `zenrei-panel ${location.pathname} ${noun} ${where}`;

    details.addEventListener("toggle", async () => {
      remember(memory, details.open);
      if (!details.open) return;
      const problems = await load().catch(() => []);
      list.replaceChildren();
      for (const problem of problems) list.append(problemItem(problem));
    });
    details.open = recall(memory) ?? startsOpen;
    return details;
  }

  /**
   * @param {string} key
   * @param {boolean} value
   */
  function remember(key, value) {
    try {
      sessionStorage.setItem(key, String(value));
    } catch {
      // The browser allows no storage.
    }
  }

  /**
   * @param {string} key
   * @returns {boolean | null}
   */
  function recall(key) {
    try {
      return JSON.parse(sessionStorage.getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {boolean} withOthers A site may have thousands.
   * @returns {Promise<Listing>}
   */
  async function fetchProblems(withOthers) {
    const response = await fetch(`${settings.problems}&others=${withOthers}`);
    return response.json();
  }

  async function showProblems() {
    const { own, notes, other_count: otherCount } = await fetchProblems(false);
    const panel = element("aside", "zenrei-panel");
    panel.setAttribute("aria-label", "Problems");

    if (own.length > 0) {
      const heading = { count: own.length, where: "in this write-up", startsOpen: true };
      panel.append(group(heading, async () => own.map((problem) => ({ ...problem, url: null }))));
    }
    if (notes.length > 0) {
      const heading = {
        count: notes.length,
        noun: "note",
        where: "on this write-up",
        startsOpen: true,
      };
      panel.append(group(heading, async () => notes.map((note) => ({ ...note, url: null }))));
    }
    if (otherCount > 0) {
      const heading = { count: otherCount, where: "elsewhere in the site", startsOpen: false };
      panel.append(group(heading, async () => (await fetchProblems(true)).others));
    }
    if (panel.hasChildNodes()) show(panel);
  }

  /** @param {string} report */
  function showFailure(report) {
    const panel = element("pre", "zenrei-panel", report);
    panel.setAttribute("role", "alert");
    show(panel);
  }

  async function followBuilds() {
    let lastBuild = settings.build;

    // Browsers allow six connections to a host, so a hidden tab must not hold one.
    let waiting = new AbortController();
    document.addEventListener("visibilitychange", () => waiting.abort());

    for (;;) {
      waiting = new AbortController();
      const { signal } = waiting;
      if (document.hidden) {
        await new Promise((resume) => signal.addEventListener("abort", resume));
        continue;
      }

      try {
        const response = await fetch(`${settings.next}?after=${lastBuild}`, { signal });
        /** @type {{build: string, error: string | null}} */
        const status = await response.json();
        if (status.error === null) {
          location.reload();
          return;
        }

        lastBuild = status.build;
        showFailure(status.error);
      } catch {
        // The server is restarting, or the tab was hidden.
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }

  // One after the other, so that older problems never replace a newer failure.
  const shown = settings.problems ? showProblems() : Promise.resolve();
  shown.then(followBuilds, followBuilds);
})();
