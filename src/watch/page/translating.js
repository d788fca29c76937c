// @ts-check
"use strict";

// Ties the worksheet to the figure on show: which language it is for, and where its labels are.

/** What the worksheet was last loaded for. */
let worksheetKey = "";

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
    sheet.parentElement?.classList.toggle("original", side === "inOriginal");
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
      return pane && pane.translates !== null && (pane.state === "failed" || worksheet.hasDrafts(pane.source) || pane.messages.some(({ rule }) => TO_DO.includes(rule)));
    });
    if (language === undefined) continue;
    history.pushState(null, "", linkTo(name));
    choose({ target: language, worksheet: true });
    show();
    return true;
  }
  return false;
}
