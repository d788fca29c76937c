// @ts-check
"use strict";

/**
 * @typedef {{severity: string, place: string, line: number, message: string, hint: string, sourceLine: string}} Message
 * @typedef {{path: string, hash: string}} Page
 * @typedef {{source: string, state: string, pages: Page[], darkPages: Page[], messages: Message[]}} Pane
 * @typedef {Record<string, Pane>} Figure By language; "" is a figure with no language.
 * @typedef {{project: string, languages: string[], figures: Record<string, Figure>, problems: Message[], warnings: Message[], latest: string, saves: number}} State
 */

/** @type {Pane} */
const MISSING = { source: "", state: "missing", pages: [], darkPages: [], messages: [] };

/** @type {State} */
let state = { project: "", languages: [], figures: {}, problems: [], warnings: [], latest: "", saves: -1 };
/** What the reader has chosen, which outlasts a reload. */
const choices = { zoom: 0, dark: false, linked: true, follow: true, ...JSON.parse(localStorage.getItem("choices") ?? "{}") };
const viewport = new Viewport(() => choose({ zoom: viewport.zoom }));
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

/** @param {Pane} pane */
const stateOf = (pane) => (pane.state === "fresh" && pane.messages.length ? "warning" : pane.state);

/** @param {Figure} figure */
function badgeFor(figure) {
  for (const worst of ["failed", "building", "waiting", "stale", "missing", "warning"]) {
    const found = panesOf(figure).find(([, pane]) => stateOf(pane) === worst);
    if (found) return element("span", `state ${worst}`, worst === "missing" ? `no ${found[0]}` : worst);
  }
  return element("span", "state fresh", "fresh");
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
    if (!hasPath && !`${name} ${badge.textContent}`.toLowerCase().includes(wanted)) return [];
    const link = element("a", "", element("span", "", name), badge);
    link.setAttribute("href", linkTo(name));
    if (name === chosen) link.setAttribute("aria-current", "true");
    return [element("li", "", link)];
  });
  byId("figures").replaceChildren(...items);
  byId("no-match").hidden = items.length > 0 || !wanted;
  byId("no-match").textContent = `No figure matches “${byId("filter").value}”.`;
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
  const pages = choices.dark && pane.darkPages.length ? pane.darkPages : pane.pages;
  // Each page is a caption and an image.
  while (sheet.children.length > pages.length * 2) sheet.lastElementChild?.remove();
  while (sheet.children.length < pages.length * 2) sheet.append(element("p", "page"), makeImage());
  pages.forEach((page, index) => {
    const image = /** @type {HTMLImageElement} */ (sheet.children[index * 2 + 1]);
    const source = "figure?" + new URLSearchParams(page);
    sheet.children[index * 2].textContent = pages.length > 1 ? `Page ${index + 1} of ${pages.length} · ${page.path}` : "";
    image.alt = page.path;
    const broken = image.complete && image.naturalWidth === 0;
    if (image.getAttribute("src") !== source || broken) image.src = source;
  });
}

function makeImage() {
  const image = new Image();
  image.draggable = false;
  image.addEventListener("load", () => viewport.resize(image));
  return image;
}

function makePane() {
  const sheet = element("div", "sheet");
  viewport.attach(sheet);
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
    heading.replaceChildren(language, element("span", "source", pane.source), element("span", `state ${stateOf(pane)}`, stateOf(pane)));
    sheet.dataset.empty = pane === MISSING ? `This figure has no ${language} translation.` : "No picture yet.";
    showPages(sheet, pane);
    messages.replaceChildren(...pane.messages.map(messageBox));
  });
}

function show() {
  showList();
  showFigure();
  byId("problems").replaceChildren(...state.problems.map(messageBox));
  const [summary, messages] = byId("warnings").children;
  byId("warnings").hidden = state.warnings.length === 0;
  summary.textContent = `${state.warnings.length} ${state.warnings.length > 1 ? "warnings" : "warning"}: ${state.warnings[0]?.place}: ${state.warnings[0]?.message}`;
  messages.replaceChildren(...state.warnings.map(messageBox));
}

/** @param {Partial<typeof choices>} changes */
function choose(changes) {
  localStorage.setItem("choices", JSON.stringify(Object.assign(choices, changes)));
  document.body.classList.toggle("dark", choices.dark);
  byId("background").textContent = choices.dark ? "Light page" : "Dark page";
  byId("zoom-reset").textContent = choices.zoom ? `${Math.round(choices.zoom * 100)}%` : "Fit";
  byId("follow").checked = choices.follow;
  byId("linked").checked = viewport.isLinked = choices.linked;
  showFigure();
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

/** @param {State} next */
function accept(next) {
  const isFirst = state.saves < 0;
  const wasSaved = next.saves !== state.saves && Object.hasOwn(next.figures, next.latest);
  const shown = chosenName();
  state = next;
  if (wasSaved && choices.follow && !(isFirst && location.hash)) history.replaceState(null, "", linkTo(next.latest));
  else if (shown !== undefined && !location.hash) history.replaceState(null, "", linkTo(shown));
  show();
  if (wasSaved) document.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** @param {boolean} online */
function showConnection(online) {
  document.body.classList.toggle("offline", !online);
  byId("connection").textContent = online ? `Watching ${state.project}` : "Not connected; trying again…";
}

/** @param {EventTarget} target @param {string} type */
const nextEvent = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** The server answers with a state only when there is a new one. A hidden tab does not ask. */
async function follow() {
  for (let version = ""; ; ) {
    try {
      if (document.hidden && version) await nextEvent(document, "visibilitychange");
      const response = await fetch("state?after=" + version);
      if (!response.ok) throw new Error(response.statusText);
      if (response.status === 204) continue;
      accept(await response.json());
      version = response.headers.get("X-Version") ?? "";
      showConnection(true);
    } catch {
      version = "";
      showConnection(false);
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
  }
}

function leaveFilter() {
  byId("filter").blur();
  openList(false);
}

/** @type {Record<string, () => void>} */
const FILTER_KEYS = {
  ArrowDown: () => chooseNeighbour(1),
  ArrowUp: () => chooseNeighbour(-1),
  Enter: () => (chooseNeighbour(0), leaveFilter()),
  Escape: () => ((byId("filter").value = ""), showList(), leaveFilter()),
};

/** @type {Record<string, () => void>} */
const PAGE_KEYS = {
  "/": () => (openList(true), byId("filter").focus(), byId("filter").select()),
  "+": () => viewport.zoomBy(1.25),
  "=": () => viewport.zoomBy(1.25),
  "-": () => viewport.zoomBy(0.8),
  0: () => byId("zoom-reset").click(),
  b: () => byId("background").click(),
  l: () => byId("linked").click(),
  j: () => chooseNeighbour(1),
  k: () => chooseNeighbour(-1),
  Escape: FILTER_KEYS.Escape,
};

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const keys = event.target === byId("filter") ? FILTER_KEYS : PAGE_KEYS;
  if (Object.hasOwn(keys, event.key)) {
    event.preventDefault();
    keys[event.key]();
  } else if (keys === PAGE_KEYS && /^(Arrow|Page|Home|End)/.test(event.key) && !document.activeElement?.matches(".sheet")) {
    // The browser then scrolls what has the focus.
    viewport.sheets.find((sheet) => sheet.firstChild)?.focus();
  }
});
addEventListener("hashchange", show);
byId("filter").addEventListener("input", showList);
byId("figures").addEventListener("click", () => openList(false));
byId("panes").addEventListener("pointerdown", () => openList(false));
byId("show-list").addEventListener("click", () => openList(!document.body.classList.contains("listing")));
byId("zoom-in").addEventListener("click", () => viewport.zoomBy(1.25));
byId("zoom-out").addEventListener("click", () => viewport.zoomBy(0.8));
byId("zoom-reset").addEventListener("click", () => viewport.setZoom(viewport.zoom ? 0 : 1));
byId("background").addEventListener("click", () => choose({ dark: !choices.dark }));
byId("follow").addEventListener("change", () => choose({ follow: byId("follow").checked }));
byId("linked").addEventListener("change", () => choose({ linked: byId("linked").checked }));
viewport.setZoom(choices.zoom);
follow();
