// Puts a notice in place of a picture that fails. A browser shows nothing for one that has no
// alternative text, so the reader would not know that evidence is missing.
import { all, element } from "./dom.js";

export function markMissingImages() {
  for (const image of /** @type {HTMLImageElement[]} */ (all(".prose img"))) {
    const address = image.getAttribute("src");
    // The build leaves out an address that is private, such as a path on the author's disk.
    if (!address) {
      replaceWithNotice(image, "");
      continue;
    }

    image.addEventListener("error", () => replaceWithNotice(image, address));
    // It may have failed before this script ran, or be an SVG with no size. Loading it again tells.
    if (image.complete && image.naturalWidth === 0) image.src = address;
  }
}

/**
 * @param {HTMLImageElement} image
 * @param {string} address
 */
function replaceWithNotice(image, address) {
  const [text] = all("[data-missing-image]");
  const { lang } = document.documentElement;
  const label = element("span", { lang }, text?.dataset.missingImage);
  const notice = element("span", { className: "missing-image" }, label);

  if (image.alt) notice.append(element("small", {}, image.alt));
  if (address && !address.startsWith("data:")) notice.append(element("small", {}, address));
  image.replaceWith(notice);
}
