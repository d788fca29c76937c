// @ts-check
"use strict";

/**
 * @typedef {{severity: string, place: string, line: number, message: string, hint: string, sourceLine: string}} Message
 * @typedef {{source: string, state: string, pages: {path: string, hash: string}[], messages: Message[]}} Pane
 * @typedef {Record<string, Pane>} Figure By language; "" is a figure with no language.
 * @typedef {{project: string, languages: string[], figures: Record<string, Figure>, problems: Message[], latest: string, saves: number}} State
 */

/** @type {Pane} */
const MISSING = { source: "", state: "missing", pages: [], messages: [] };

/** @type {State} */
let state = { project: "", languages: [], figures: {}, problems: [], latest: "", saves: -1 };
/** 0 fits each picture to its pane. */
let zoom = 0;
/** What the panes on the page were made for. While it stays the same they do, and so does their scroll. */
let panesKey = "";

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * Strings become text nodes, so nothing from a project is ever read as HTML.
 * @param {string} tag
 * @param {string} className
 * @param {...(Node|string)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function chosenName() {
  const name = new URLSearchParams(location.hash.slice(1)).get("figure") ?? "";
  return Object.hasOwn(state.figures, name) ? name : Object.keys(state.figures)[0];
}

/** @param {string} name */
const linkTo = (name) => "#" + new URLSearchParams({ figure: name });

/**
 * @param {Figure} figure
 * @returns {[string, Pane][]}
 */
function panesOf(figure) {
  const neutral = figure[""];
  if (neutral && Object.keys(figure).length === 1) return [["all languages", neutral]];
  return state.languages.map((language) => [language, figure[language] ?? neutral ?? MISSING]);
}

/** @param {Figure} figure */
function badgeFor(figure) {
  for (const worst of ["failed", "building", "stale", "missing"]) {
    const found = panesOf(figure).find(([, pane]) => pane.state === worst);
    if (found) return element("span", `state ${worst}`, worst === "missing" ? `no ${found[0]}` : worst);
  }
  return element("span", "state fresh", "fresh");
}

function showList() {
  const wanted = byId("filter").value.toLowerCase();
  const chosen = chosenName();
  const items = Object.entries(state.figures).flatMap(([name, figure]) => {
    const badge = badgeFor(figure);
    if (!`${name} ${badge.textContent}`.toLowerCase().includes(wanted)) return [];
    const link = element("a", "", element("span", "", name), badge);
    link.setAttribute("href", linkTo(name));
    if (name === chosen) link.setAttribute("aria-current", "true");
    return [element("li", "", link)];
  });
  byId("figures").replaceChildren(...items);
}

/** @param {Message} message */
function messageBox(message) {
  const box = element("div", `message ${message.severity}`, element("p", "place", message.place), element("p", "text", message.message));
  if (message.sourceLine) box.append(element("pre", "", `${message.line} | ${message.sourceLine}`));
  if (message.hint) box.append(element("p", "hint", message.hint));
  return box;
}

/**
 * A browser keeps showing an image's old picture until the new one has loaded, so nothing flashes.
 * @param {HTMLElement} sheet
 * @param {Pane} pane
 */
function showPages(sheet, pane) {
  while (sheet.children.length > pane.pages.length) sheet.lastElementChild?.remove();
  pane.pages.forEach((page, index) => {
    const image = /** @type {HTMLImageElement} */ (sheet.children[index] ?? sheet.appendChild(new Image()));
    const source = "figure?" + new URLSearchParams(page);
    image.alt = page.path;
    const broken = image.complete && image.naturalWidth === 0;
    if (image.getAttribute("src") !== source || broken) image.src = source;
  });
}

function makePane() {
  const sheet = element("div", "sheet");
  // The languages scroll together, led by the one under the pointer.
  sheet.addEventListener("scroll", () => {
    if (!sheet.matches(":hover")) return;
    for (const other of document.querySelectorAll(".sheet"))
      if (other !== sheet) other.scrollTo(sheet.scrollLeft, sheet.scrollTop);
  });
  return element("section", "pane", element("h2", ""), sheet, element("div", "messages"));
}

function showFigure() {
  const name = chosenName();
  const panes = name === undefined ? [] : panesOf(state.figures[name]);
  byId("name").textContent = name ?? "No figures yet";
  document.title = [name, state.project, "figrender"].filter(Boolean).join(" · ");
  const key = JSON.stringify([name, panes.map(([language]) => language)]);
  if (key !== panesKey) byId("panes").replaceChildren(...panes.map(makePane));
  panesKey = key;

  panes.forEach(([language, pane], index) => {
    const section = byId("panes").children[index];
    const [heading, sheet, messages] = /** @type {HTMLElement[]} */ ([...section.children]);
    section.className = `pane ${pane.state}`;
    heading.replaceChildren(language, element("span", "source", pane.source), element("span", `state ${pane.state}`, pane.state));
    sheet.dataset.empty = pane === MISSING ? `This figure has no ${language} translation.` : "No picture yet.";
    showPages(sheet, pane);
    messages.replaceChildren(...pane.messages.map(messageBox));
  });
}

function show() {
  showList();
  showFigure();
  byId("problems").replaceChildren(...state.problems.map(messageBox));
}

/** @param {number} level */
function setZoom(level) {
  zoom = level && Math.min(8, Math.max(0.1, level));
  document.body.classList.toggle("fit", !zoom);
  byId("zoom-reset").textContent = zoom ? `${Math.round(zoom * 100)}%` : "Fit";
  document.body.style.setProperty("--zoom", String(zoom || 1));
}

/** @param {number} factor */
function zoomBy(factor) {
  const first = document.images[0];
  setZoom((zoom || (first?.naturalWidth ? first.width / first.naturalWidth : 1)) * factor);
}

/** @param {number} step */
function chooseNeighbour(step) {
  const links = [...byId("figures").querySelectorAll("a")];
  const next = links[links.findIndex((link) => link.hasAttribute("aria-current")) + step];
  next?.scrollIntoView({ block: "nearest" });
  next?.click();
}

/** @param {State} next */
function accept(next) {
  const isFirst = state.saves < 0;
  const wasSaved = next.saves !== state.saves && Object.hasOwn(next.figures, next.latest);
  state = next;
  if (wasSaved && byId("follow").checked && !(isFirst && location.hash)) history.replaceState(null, "", linkTo(next.latest));
  show();
  if (wasSaved) document.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** @param {boolean} online */
function showConnection(online) {
  document.body.classList.toggle("offline", !online);
  byId("connection").textContent = online ? `Watching ${state.project}` : "Not connected; trying again…";
}

/** The server answers only when there is something new. */
async function follow() {
  for (let version = ""; ; ) {
    try {
      const response = await fetch("state?after=" + version);
      if (!response.ok) throw new Error(response.statusText);
      const next = await response.json();
      const nextVersion = response.headers.get("X-Version") ?? "";
      if (nextVersion !== version) accept(next);
      version = nextVersion;
      showConnection(true);
    } catch {
      version = "";
      showConnection(false);
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
  }
}

byId("filter").addEventListener("input", showList);
byId("zoom-in").addEventListener("click", () => zoomBy(1.25));
byId("zoom-out").addEventListener("click", () => zoomBy(0.8));
byId("zoom-reset").addEventListener("click", () => setZoom(zoom ? 0 : 1));
byId("background").addEventListener("click", () => {
  byId("background").textContent = document.body.classList.toggle("dark") ? "Light page" : "Dark page";
});
addEventListener("hashchange", show);
addEventListener("keydown", (event) => {
  if (event.target === byId("filter") || event.ctrlKey || event.metaKey || event.altKey) return;
  /** @type {Record<string, () => void>} */
  const actions = {
    "/": () => byId("filter").focus(),
    "+": () => zoomBy(1.25),
    "=": () => zoomBy(1.25),
    "-": () => zoomBy(0.8),
    0: () => byId("zoom-reset").click(),
    b: () => byId("background").click(),
    j: () => chooseNeighbour(1),
    k: () => chooseNeighbour(-1),
  };
  if (!Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]();
});
setZoom(0);
follow();
