// @ts-check
"use strict";

// The boxes that lie over the labels of a picture. A picture is an <img>, so that none of its own
// content can run or be reached.

/** @typedef {{page: number, x: number, y: number, width: number, height: number}} Mark In shares of a picture. */

/**
 * A layer that keeps the place and size of `image`, as its next sibling.
 * @param {HTMLElement} sheet
 * @param {HTMLImageElement} image
 */
function makeMarksLayer(sheet, image) {
  const layer = element("div", "marks");
  const observer = new ResizeObserver(() => {
    if (!image.isConnected) observer.disconnect();
    alignMarks(sheet);
  });
  observer.observe(image);
  observer.observe(sheet);
  return layer;
}

/** @param {HTMLElement} sheet */
function alignMarks(sheet) {
  for (const image of sheet.querySelectorAll("img")) {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = image;
    const layer = /** @type {HTMLElement} */ (image.nextElementSibling);
    Object.assign(layer.style, { left: `${offsetLeft}px`, top: `${offsetTop}px`, width: `${offsetWidth}px`, height: `${offsetHeight}px` });
  }
}

/**
 * @param {HTMLElement} sheet
 * @param {[string, Mark[]][]} marksOfRows By the id of each row.
 * @param {string} chosen
 */
function showMarks(sheet, marksOfRows, chosen) {
  const layers = [...sheet.querySelectorAll(".marks")];
  for (const layer of layers) layer.replaceChildren();
  // Of two rows with one place, the earlier lies on top and gets the click.
  for (const [row, marks] of [...marksOfRows].reverse()) {
    for (const { page, x, y, width, height } of marks) {
      const box = element("div", row === chosen ? "mark chosen" : "mark");
      box.dataset.row = row;
      Object.assign(box.style, { left: `${x * 100}%`, top: `${y * 100}%`, width: `${width * 100}%`, height: `${height * 100}%` });
      layers[page - 1]?.append(box);
    }
  }
  alignMarks(sheet);
}

/**
 * A drag that pans a picture is no click, wherever it ends.
 * @param {HTMLElement} area
 * @param {(row: string) => void} onClick
 */
function listenToMarks(area, onClick) {
  const FURTHEST_CLICK = 4;
  area.addEventListener("pointerdown", (down) => {
    const { row } = /** @type {HTMLElement} */ (down.target).dataset;
    if (row === undefined || down.button !== 0) return;
    addEventListener("pointerup", (up) => Math.hypot(up.x - down.x, up.y - down.y) <= FURTHEST_CLICK && onClick(row), { once: true });
  });
}
