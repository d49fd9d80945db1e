// The build marks and counts what is overdue on its own day, which need not be the reader's.
import { all, element } from "./dom.js";

/** @param {string} day As in `2025-03-04`. It ends by the reader's clock and zone. */
function hasPassed(day) {
  return new Date(`${day}T23:59:59.999`) < new Date();
}

export function correctOverdue() {
  for (const due of all("time[data-overdue]")) {
    const isOverdue = hasPassed(due.getAttribute("datetime") ?? "");
    due.classList.toggle("overdue", isOverdue);
    due.querySelector(".badge")?.remove();
    if (isOverdue) due.append(element("span", { className: "badge" }, due.dataset.overdue));
  }

  for (const counter of all("[data-due-days]")) {
    const days = counter.dataset.dueDays?.match(/\S+/g) ?? [];
    const count = days.filter(hasPassed).length;
    counter.textContent = String(count);
    counter.classList.toggle("overdue", count > 0);
  }

  for (const note of all("[data-as-of]")) {
    const today = new Date().toLocaleDateString(document.documentElement.lang, {
      dateStyle: "long",
    });
    note.textContent = note.dataset.asOf?.replace("{date}", today) ?? "";
  }
}
