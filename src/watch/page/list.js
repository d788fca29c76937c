// @ts-check
"use strict";

// The list of figures, and its filter.

/** @param {Figure} figure */
function badgeFor(figure) {
  for (const worst of ["failed", "building", "waiting", "stale", "missing", "warning"]) {
    const found = panesOf(figure).find(([, pane]) => stateOf(pane) === worst);
    if (found) return element("span", `state ${worst}`, worst === "missing" ? `no ${found[0]}` : worst);
  }
  const good = Object.values(figure).every((pane) => ["kept", "wordless"].includes(pane.state)) ? "kept" : "fresh";
  return element("span", `state ${good}`, good);
}

/**
 * What the filter finds a figure by, besides its name: all that is amiss, in any language.
 * @param {Figure} figure
 */
function troublesOf(figure) {
  return panesOf(figure).flatMap(([language, pane]) => {
    if (pane === MISSING) return [`no ${language}`, "missing"];
    const words = [stateOf(pane), ...pane.messages.map(({ rule }) => rule)];
    return words.filter((word) => word && word !== "fresh").map((word) => `${word} ${language}`);
  });
}

function showList() {
  const wanted = byId("filter").value.trim().toLowerCase().replaceAll("\\", "/");
  const chosen = chosenName();
  const items = Object.entries(state.figures).flatMap(([name, figure]) => {
    const badge = badgeFor(figure);
    // A path may be pasted whole, from the root of the disk.
    const hasPath = Object.values(figure).some(({ source }) => {
      const path = source.toLowerCase();
      return wanted.endsWith(path) || (/[./]/.test(wanted) && path.includes(wanted));
    });
    if (!hasPath && ![`${name} ${badge.textContent}`, ...troublesOf(figure)].some((words) => words.toLowerCase().includes(wanted))) return [];
    const link = element("a", "", element("span", "", name), badge);
    link.setAttribute("href", linkTo(name));
    if (name === chosen) link.setAttribute("aria-current", "true");
    return [element("li", "", link)];
  });
  const focused = document.querySelector("#figures :focus")?.getAttribute("href");
  byId("figures").replaceChildren(...items);
  items.map((item) => item.querySelector("a")).find((link) => link?.getAttribute("href") === focused)?.focus({ preventScroll: true });
  byId("no-match").hidden = items.length > 0 || !wanted;
  byId("no-match").textContent = `No figure matches “${byId("filter").value}”.`;
}

/** @param {boolean} isOpen In a narrow window; a wide one always shows the list. */
function openList(isOpen) {
  document.body.classList.toggle("listing", isOpen);
  byId("show-list").setAttribute("aria-expanded", String(isOpen));
}

/** @param {number} step */
function chooseNeighbour(step) {
  const links = [...byId("figures").querySelectorAll("a")];
  const current = links.findIndex((link) => link.hasAttribute("aria-current"));
  const next = links[current < 0 ? 0 : current + step];
  if (!next) return;
  history.pushState(null, "", next.hash);
  show();
  document.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** In a narrow window nothing else would show them. */
function showOtherFailures() {
  const failed = Object.keys(state.figures).filter((name) => name !== chosenName() && Object.values(state.figures[name]).some((pane) => pane.state === "failed"));
  byId("failures").hidden = failed.length === 0;
  byId("failures").textContent = failed.length > 1 ? `${failed.length} other figures failed` : `${failed[0]} failed`;
  byId("failures").setAttribute("href", linkTo(failed[0] ?? ""));
}
