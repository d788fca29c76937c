// @ts-check
"use strict";

/**
 * @typedef {{severity: string, place: string, line: number, message: string, hint: string, rule: string, sourceLine: string}} Message
 * @typedef {{path: string, hash: string}} Page
 * @typedef {{source: string, state: string, pages: Page[], darkPages: Page[], messages: Message[], translates: ?string}} Pane `translates` is a key of its figure.
 * @typedef {Record<string, Pane>} Figure By language; "" is a figure with no language.
 * @typedef {{project: string, languages: string[], figures: Record<string, Figure>, problems: Message[], warnings: Message[], latest: string, saves: number}} State
 */

/** @type {Pane} */
const MISSING = { source: "", state: "missing", pages: [], darkPages: [], messages: [], translates: null };

/** @type {State} */
let state = { project: "", languages: [], figures: {}, problems: [], warnings: [], latest: "", saves: -1 };
/** What the reader has chosen, which outlasts a reload. */
const choices = { zoom: 0, dark: false, linked: true, follow: true, worksheet: true, target: "", ...JSON.parse(localStorage.getItem("choices") ?? "{}") };
const viewport = new Viewport(() => choose({ zoom: viewport.zoom }));
/** What the panes on the page were made for. While it stays the same they do, and so does their scroll. */
let panesKey = "";
/** That of `state`. Empty while there is no connection. */
let version = "";

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

const worksheet = new Worksheet({ onChange: markLabels, onChoice: revealMarks, showNextFigure: showNextToDo });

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

/** The one in the address, even if there is no such figure now. */
function chosenName() {
  return new URLSearchParams(location.hash.slice(1)).get("figure") ?? Object.keys(state.figures)[0];
}

/** @returns {Figure | undefined} */
const chosenFigure = () => (Object.hasOwn(state.figures, chosenName()) ? state.figures[chosenName()] : undefined);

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
  const PARTS_OF_PAGE = 3; // A caption, an image and its marks.
  if (sheet.children.length !== pages.length * PARTS_OF_PAGE) viewport.awaitPictures(sheet);
  while (sheet.children.length > pages.length * PARTS_OF_PAGE) sheet.lastElementChild?.remove();
  while (sheet.children.length < pages.length * PARTS_OF_PAGE) sheet.append(...makePage(sheet));
  viewport.restore(sheet);
  pages.forEach((page, index) => {
    const caption = sheet.children[index * PARTS_OF_PAGE];
    const image = /** @type {HTMLImageElement} */ (caption.nextElementSibling);
    const source = "figure?" + new URLSearchParams(page);
    caption.textContent = pages.length > 1 ? `Page ${index + 1} of ${pages.length} · ${page.path}` : "";
    image.alt = page.path;
    const broken = image.complete && image.naturalWidth === 0;
    if (image.getAttribute("src") !== source || broken) image.src = source;
  });
}

/** @param {HTMLElement} sheet */
function makePage(sheet) {
  const image = new Image();
  image.draggable = false;
  image.addEventListener("load", () => (viewport.resize(image), viewport.restore(sheet), arrangePanes()));
  image.addEventListener("error", () => viewport.awaitPictures(sheet));
  return [element("p", "page"), image, makeMarksLayer(sheet, image)];
}

/** @param {string} name @param {string} language */
function makePane(name, language) {
  const sheet = element("div", "sheet");
  sheet.dataset.language = language;
  viewport.attach(sheet, `${name} ${language}`);
  const warnings = element("details", "", element("summary", ""), element("div", "messages"));
  return element("section", "pane", element("h2", ""), sheet, element("div", "errors messages"), warnings);
}

/**
 * One line, which opens to all of them.
 * @param {HTMLElement} details
 * @param {Message[]} warnings
 * @param {(first: Message) => string} wordsOf
 */
function showWarnings(details, warnings, wordsOf) {
  const [summary, messages] = details.children;
  details.hidden = warnings.length === 0;
  summary.textContent = warnings.length ? `${warnings.length} ${warnings.length > 1 ? "warnings" : "warning"}: ${wordsOf(warnings[0])}` : "";
  messages.replaceChildren(...warnings.map(messageBox));
}

function showFigure() {
  const [name, figure] = [chosenName(), chosenFigure()];
  const panes = figure ? panesOf(figure) : [];
  byId("name").textContent = name ?? "No figures yet";
  byId("panes").dataset.empty = name === undefined || state.saves < 0 ? "" : `There is no figure named ${name} now.`;
  document.title = [name, state.project, "figrender"].filter(Boolean).join(" · ");
  const key = JSON.stringify([name, panes.map(([language]) => language)]);
  if (key !== panesKey) byId("panes").replaceChildren(...panes.map(([language]) => makePane(name, language)));
  panesKey = key;

  panes.forEach(([language, pane], index) => {
    const section = byId("panes").children[index];
    const [heading, sheet, errors, warnings] = /** @type {HTMLElement[]} */ ([...section.children]);
    section.className = `pane ${pane.state}`;
    heading.replaceChildren(language, element("span", "source", pane.source), element("span", `state ${stateOf(pane)}`, stateOf(pane)));
    sheet.dataset.empty = pane === MISSING ? `This figure has no ${language} translation.` : pane.state === "wordless" ? "This drawing has no words that need translating." : "No picture yet.";
    showPages(sheet, pane);
    errors.replaceChildren(...pane.messages.filter(({ severity }) => severity === "error").map(messageBox));
    showWarnings(warnings, pane.messages.filter(({ severity }) => severity !== "error"), ({ message }) => message);
  });
  showWorksheet();
}

function show() {
  showList();
  showFigure();
  showOtherFailures();
  byId("problems").replaceChildren(...state.problems.map(messageBox));
  showWarnings(byId("warnings"), state.warnings, ({ place, message }) => `${place}: ${message}`);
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

/** @param {State} next */
function accept(next) {
  const isFirst = state.saves < 0;
  const wasSaved = next.saves !== state.saves && Object.hasOwn(next.figures, next.latest);
  const shown = chosenName();
  state = next;
  // Someone who is at work on a message is not taken away from it.
  if (wasSaved && choices.follow && !worksheet.chosen && !(isFirst && location.hash)) history.replaceState(null, "", linkTo(next.latest));
  else if (shown !== undefined && !location.hash) history.replaceState(null, "", linkTo(shown));
  show();
  if (wasSaved) document.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** @param {boolean} online */
function showConnection(online) {
  document.body.classList.toggle("offline", !online);
  byId("offline").hidden = online;
  byId("connection").textContent = online ? `Watching ${state.project}` : "Not connected; trying again…";
}

/** @param {EventTarget} target @param {string} type */
const nextEvent = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** The server answers with a state only when there is a new one. A hidden tab does not ask. */
async function follow() {
  for (;;) {
    try {
      if (document.hidden && version) await nextEvent(document, "visibilitychange");
      const response = await fetch("state?after=" + version);
      if (!response.ok) throw new Error(response.statusText);
      if (response.status === 204) continue;
      const next = await response.json();
      version = response.headers.get("X-Version") ?? "";
      worksheet.token = response.headers.get("X-Figrender-Token") ?? "";
      accept(next);
      showConnection(true);
    } catch {
      version = worksheetKey = "";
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
  m: () => (choose({ worksheet: document.activeElement !== byId("rows") }), byId("rows").focus()),
  n: () => (choose({ worksheet: true }), worksheet.next()),
  t: () => choose({ target: targets()[(targets().indexOf(target() ?? "") + 1) % targets().length] }),
  Escape: FILTER_KEYS.Escape,
};

/** @param {EventTarget | null} focused */
function keysFor(focused) {
  if (focused === byId("filter")) return FILTER_KEYS;
  if (focused === byId("translation")) return worksheet.fieldKeys;
  return focused === byId("rows") ? { ...PAGE_KEYS, ...worksheet.listKeys } : PAGE_KEYS;
}

addEventListener("keydown", (event) => {
  // Safari ends a composition before the key that ends it comes, and shows it only by this code.
  const KEY_OF_INPUT_METHOD = 229;
  if (event.isComposing || event.keyCode === KEY_OF_INPUT_METHOD) return;
  const held = ["Control", "Meta", "Alt", ...(event.key === "Enter" ? ["Shift"] : [])].filter((modifier) => event.getModifierState(modifier));
  const key = [...held, event.key].join("+");
  const keys = keysFor(event.target);
  if (Object.hasOwn(keys, key)) {
    event.preventDefault();
    // An Enter that is held down would confirm translations that nobody has read.
    if (!event.repeat || event.key !== "Enter") keys[key]();
  } else if (keys === PAGE_KEYS && /^(Arrow|Page|Home|End)/.test(key) && !document.activeElement?.matches(".sheet")) {
    // The browser then scrolls what has the focus.
    viewport.sheets.find((sheet) => sheet.firstChild)?.focus();
  }
});
addEventListener("hashchange", show);
addEventListener("resize", () => (arrangePanes(), revealMarks()));
byId("filter").addEventListener("input", showList);
byId("figures").addEventListener("click", () => {
  openList(false);
  // In a narrow window the list has just folded away, with the link that had the focus.
  if (!byId("list").offsetWidth) byId("show-list").focus();
});
byId("show-worksheet").addEventListener("click", () => choose({ worksheet: !choices.worksheet }));
byId("targets").addEventListener("click", (event) => event.target instanceof HTMLButtonElement && choose({ target: event.target.textContent }));
listenToMarks(byId("panes"), (row) => worksheet.open(row));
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
