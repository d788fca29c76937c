// @ts-check
"use strict";

// Zooming, panning and scrolling of the sheets that the pictures lie on.

/** @typedef {{x: number, y: number}} Point In the window. */

class Viewport {
  /** 0 fits each picture to its sheet. */
  zoom = 0;
  isLinked = true;
  /** Where the script last put each sheet. The scroll event that follows is not the reader's. */
  #placed = new WeakMap();
  /** The sheets whose pictures are missing or on their way. Their scroll means nothing yet. */
  #waiting = new WeakSet();

  /** @param {() => void} onZoom */
  constructor(onZoom) {
    this.onZoom = onZoom;
  }

  get sheets() {
    return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".sheet")]);
  }

  /**
   * @param {HTMLElement} sheet
   * @param {string} name By which its scroll is remembered, for as long as the tab is open.
   */
  attach(sheet, name) {
    sheet.tabIndex = 0;
    sheet.dataset.memory = "scroll " + name;
    this.awaitPictures(sheet);
    sheet.addEventListener("scroll", () => {
      if (!this.#hasScroll(sheet)) return;
      this.#remember(sheet);
      if (this.#placed.get(sheet) !== `${sheet.scrollLeft} ${sheet.scrollTop}`) this.lead(sheet);
    });
    sheet.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.zoomBy(Math.exp(-Math.max(-25, Math.min(25, pixels)) / 110), sheet, event);
    }, { passive: false });
    sheet.addEventListener("pointerdown", (event) => {
      const isOnScrollBar = event.target === sheet && (event.offsetX > sheet.clientWidth || event.offsetY > sheet.clientHeight);
      if (event.button === 0 && event.pointerType === "mouse" && !isOnScrollBar) this.#pan(sheet, event);
    });
  }

  /** @param {HTMLElement} sheet */
  #hasScroll(sheet) {
    return !this.#waiting.has(sheet) && sheet.offsetParent !== null;
  }

  /** @param {HTMLElement} sheet */
  #remember(sheet) {
    sessionStorage.setItem(sheet.dataset.memory ?? "", JSON.stringify([sheet.scrollLeft, sheet.scrollTop]));
  }

  /** @param {HTMLElement} sheet */
  awaitPictures(sheet) {
    this.#waiting.add(sheet);
  }

  /**
   * Once all the pictures of a sheet have loaded, scrolls it back to where it last was.
   * @param {HTMLElement} sheet
   */
  restore(sheet) {
    const images = [...sheet.querySelectorAll("img")];
    if (!images.length || !images.every((image) => image.naturalWidth) || !this.#waiting.delete(sheet)) return;
    const [left, top] = JSON.parse(sessionStorage.getItem(sheet.dataset.memory ?? "") ?? "[0, 0]");
    this.#place(sheet, left, top);
  }

  /**
   * Scrolls one sheet alone, so that something on it is in view.
   * @param {HTMLElement} sheet
   * @param {Element} part
   */
  reveal(sheet, part) {
    part.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#place(sheet, sheet.scrollLeft, sheet.scrollTop);
  }

  /**
   * Both sides are set, or a new picture would briefly take the old width and lose the scroll.
   * @param {HTMLImageElement} image
   */
  resize(image) {
    const zoomed = (/** @type {number} */ length) => (this.zoom && length ? `${length * this.zoom}px` : "");
    image.style.width = zoomed(image.naturalWidth);
    image.style.height = zoomed(image.naturalHeight);
  }

  /**
   * Scrolls the other sheets as far, in proportion, since languages differ in size.
   * @param {HTMLElement} leader
   */
  lead(leader) {
    this.#placed.delete(leader);
    if (!this.isLinked) return;
    const across = leader.scrollLeft / Math.max(1, leader.scrollWidth - leader.clientWidth);
    const down = leader.scrollTop / Math.max(1, leader.scrollHeight - leader.clientHeight);
    for (const sheet of this.sheets) {
      if (sheet === leader) continue;
      this.restore(sheet);
      this.#place(sheet, across * (sheet.scrollWidth - sheet.clientWidth), down * (sheet.scrollHeight - sheet.clientHeight));
      // Its own scroll event comes a frame later, and the page may be gone by then.
      if (this.#hasScroll(sheet)) this.#remember(sheet);
    }
  }

  /**
   * @param {number} factor
   * @param {HTMLElement} [leader]
   * @param {Point} [pointer]
   */
  zoomBy(factor, leader, pointer) {
    const image = leader?.querySelector("img") ?? document.images[0];
    this.setZoom((this.zoom || (image?.naturalWidth ? image.width / image.naturalWidth : 1)) * factor, leader, pointer);
  }

  /**
   * Keeps still what is under the pointer in `leader`, and in the middle of any other sheet.
   * @param {number} level
   * @param {HTMLElement} [leader]
   * @param {Point} [pointer]
   */
  setZoom(level, leader, pointer) {
    const restorers = this.sheets.map((sheet) => this.#holdSpot(sheet, sheet === leader ? pointer : undefined));
    this.zoom = level && Math.min(8, Math.max(0.1, level));
    document.body.classList.toggle("fit", !this.zoom);
    for (const image of document.images) this.resize(image);
    for (const restore of restorers) restore();
    if (leader) this.lead(leader);
    this.onZoom();
  }

  /**
   * @param {HTMLElement} sheet
   * @param {Point} [pointer]
   * @returns {() => void} Scrolls the same spot of the picture back to that place.
   */
  #holdSpot(sheet, pointer) {
    const frame = sheet.getBoundingClientRect();
    const { x, y } = pointer ?? { x: frame.left + sheet.clientWidth / 2, y: frame.top + sheet.clientHeight / 2 };
    const images = [...sheet.querySelectorAll("img")];
    const image = images.find((each) => each.getBoundingClientRect().bottom > y) ?? images.at(-1);
    if (!image?.width) return () => {};
    const before = image.getBoundingClientRect();
    return () => {
      const after = image.getBoundingClientRect();
      const growth = after.width / before.width;
      this.#place(sheet, sheet.scrollLeft + after.left + (x - before.left) * growth - x, sheet.scrollTop + after.top + (y - before.top) * growth - y);
    };
  }

  /**
   * @param {HTMLElement} sheet
   * @param {number} left
   * @param {number} top
   */
  #place(sheet, left, top) {
    sheet.scrollTo(left, top);
    this.#placed.set(sheet, `${sheet.scrollLeft} ${sheet.scrollTop}`);
  }

  /**
   * @param {HTMLElement} sheet
   * @param {PointerEvent} start
   */
  #pan(sheet, start) {
    const { scrollLeft, scrollTop } = sheet;
    const dragging = new AbortController();
    const options = { signal: dragging.signal };
    addEventListener("pointermove", (event) => sheet.scrollTo(scrollLeft + start.x - event.x, scrollTop + start.y - event.y), options);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => dragging.abort(), options);
  }
}
