// Leads from an earlier address of a write-up to its page. The `<meta>` refresh that follows this
// script would do so too, but would lose the query and the fragment.
import { all } from "./dom.js";

const [ownScript] = all("script[data-target]");
location.replace(ownScript.dataset.target + location.search + location.hash);
