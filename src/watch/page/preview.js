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
let worksheetKey = "";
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

/** @param {Figure} figure */
function badgeFor(figure) {
  for (const worst of ["failed", "building", "waiting", "stale", "missing", "warning"]) {
    const found = panesOf(figure).find(([, pane]) => stateOf(pane) === worst);
    if (found) return element("span", `state ${worst}`, worst === "missing" ? `no ${found[0]}` : worst);
  }
  const good = Object.values(figure).every((pane) => pane.state === "kept") ? "kept" : "fresh";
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
  // Each page is a caption, an image and its marks.
  if (sheet.children.length !== pages.length * 3) viewport.awaitPictures(sheet);
  while (sheet.children.length > pages.length * 3) sheet.lastElementChild?.remove();
  while (sheet.children.length < pages.length * 3) sheet.append(...makePage(sheet));
  viewport.restore(sheet);
  pages.forEach((page, index) => {
    const image = /** @type {HTMLImageElement} */ (sheet.children[index * 3 + 1]);
    const source = "figure?" + new URLSearchParams(page);
    sheet.children[index * 3].textContent = pages.length > 1 ? `Page ${index + 1} of ${pages.length} · ${page.path}` : "";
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
    sheet.dataset.empty = pane === MISSING ? `This figure has no ${language} translation.` : "No picture yet.";
    showPages(sheet, pane);
    errors.replaceChildren(...pane.messages.filter(({ severity }) => severity === "error").map(messageBox));
    showWarnings(warnings, pane.messages.filter(({ severity }) => severity !== "error"), ({ message }) => message);
  });
  showWorksheet();
}

/** The languages in which the figure on show comes from a catalog. */
const targets = () => state.languages.filter((language) => (chosenFigure()?.[language]?.translates ?? null) !== null);

/** @returns {string | undefined} */
const target = () => targets().find((language) => language === choices.target) ?? targets()[0];

function showWorksheet() {
  const language = target();
  byId("show-worksheet").hidden = language === undefined;
  byId("show-worksheet").setAttribute("aria-expanded", String(choices.worksheet));
  byId("worksheet").hidden = language === undefined || !choices.worksheet;
  if (byId("targets").textContent !== targets().join(""))
    byId("targets").replaceChildren(...targets().map((each) => element("button", "", each)));
  for (const button of byId("targets").children) button.setAttribute("aria-pressed", String(button.textContent === language));
  const source = language && choices.worksheet ? chosenFigure()?.[language].source : "";
  // Zooming and the like bring nothing new.
  const key = JSON.stringify([source, version]);
  if (key !== worksheetKey) worksheet.load(source ?? "", language ?? "");
  worksheetKey = key;
  markLabels();
}

/** Lays the rows over the original and its translation. While one is chosen, other languages give way. */
function markLabels() {
  const [figure, language] = [chosenFigure(), target()];
  const panes = figure ? panesOf(figure) : [];
  const original = panes.find(([, pane]) => figure && language && pane === figure[figure[language].translates ?? ""])?.[0];
  document.body.classList.toggle("working", worksheet.chosen !== "" && !byId("worksheet").hidden);
  for (const sheet of viewport.sheets) {
    const side = sheet.dataset.language === language ? "inTranslation" : sheet.dataset.language === original ? "inOriginal" : undefined;
    sheet.parentElement?.classList.toggle("aside", !side);
    showMarks(sheet, side ? worksheet.rows.map((row) => [row.id, row[side]]) : [], worksheet.chosen);
  }
  arrangePanes();
}

/** While two pictures are being compared, they lie whichever way shows them larger. */
function arrangePanes() {
  const { offsetWidth: width, offsetHeight: height } = byId("panes");
  const image = [...document.images].find((each) => each.naturalWidth && each.offsetParent);
  const widthIfStacked = image ? Math.min(width, image.naturalWidth, ((height / 2) * image.naturalWidth) / image.naturalHeight) : 0;
  document.body.classList.toggle("stacked", widthIfStacked > width / 2);
}

function revealMarks() {
  for (const sheet of viewport.sheets) {
    const frame = sheet.getBoundingClientRect();
    const marks = [...sheet.querySelectorAll(".mark.chosen")];
    const isInView = (/** @type {Element} */ mark) => {
      const { left, top, right, bottom } = mark.getBoundingClientRect();
      return left >= frame.left && top >= frame.top && right <= frame.right && bottom <= frame.bottom;
    };
    if (marks.length && !marks.some(isInView)) viewport.reveal(sheet, marks[0]);
  }
}

/** Shows the next figure that has something to do in the language being worked on, if there is one. */
function showNextToDo() {
  const languages = [target() ?? choices.target].filter(Boolean);
  const names = Object.keys(state.figures);
  const place = names.indexOf(chosenName());
  for (const name of [...names.slice(place + 1), ...names.slice(0, Math.max(place, 0))]) {
    const language = (languages.length ? languages : state.languages).find((each) => {
      const pane = state.figures[name][each];
      return pane && pane.translates !== null && pane.messages.some(({ rule }) => TO_DO.includes(rule));
    });
    if (language === undefined) continue;
    history.pushState(null, "", linkTo(name));
    choose({ target: language, worksheet: true });
    show();
    return true;
  }
  return false;
}

/** In a narrow window nothing else would show them. */
function showOtherFailures() {
  const failed = Object.keys(state.figures).filter((name) => name !== chosenName() && Object.values(state.figures[name]).some((pane) => pane.state === "failed"));
  byId("failures").hidden = failed.length === 0;
  byId("failures").textContent = failed.length > 1 ? `${failed.length} other figures failed` : `${failed[0]} failed`;
  byId("failures").setAttribute("href", linkTo(failed[0] ?? ""));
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
    keys[key]();
  } else if (keys === PAGE_KEYS && /^(Arrow|Page|Home|End)/.test(key) && !document.activeElement?.matches(".sheet")) {
    // The browser then scrolls what has the focus.
    viewport.sheets.find((sheet) => sheet.firstChild)?.focus();
  }
});
addEventListener("hashchange", show);
addEventListener("resize", arrangePanes);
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
