// @ts-check
"use strict";

// The messages of the translation on show, and the field in which one of them is translated.

/**
 * @typedef {{translation: string, isFuzzy: boolean}} Wording
 * @typedef {Wording & {id: string, text: string, state: string, place: string, isShared: boolean, owner: string, notes: string[], problems: Message[], inOriginal: Mark[], inTranslation: Mark[]}} Row
 * @typedef {{text: string, translation: string, was: Wording, isForThisFigure: boolean, refusal: Message[]}} Draft Typed, and not saved yet.
 */

/** In the order that they are listed in. */
const TO_DO = ["failed", "untranslated", "fuzzy", "does-not-fit"];
const ROW_STATES = [...TO_DO, "translated", "optional"];

// What the server answers to a save.
const SAVED = 200;
const CHANGED_MEANWHILE = 409;

/** @param {Wording} row @returns {Wording} */
const wordingOf = ({ translation, isFuzzy }) => ({ translation, isFuzzy });

/** @param {string} message @param {string} hint @returns {Message} */
const ownError = (message, hint) => ({ severity: "error", place: "", line: 0, message, hint, rule: "", sourceLine: "" });

class Worksheet {
  /** @type {Row[]} */
  rows = [];
  /** The id of a row, or "". */
  chosen = "";
  /** What lets this page save. The server gives one only with --edit. */
  token = "";
  #source = "";
  #language = "";
  /** Why there are no rows. @type {Message[]} */
  #problems = [];
  /** By source and row. They outlast a reload. @type {Record<string, Record<string, Draft>>} */
  #drafts = JSON.parse(sessionStorage.getItem("drafts") ?? "{}");
  #requests = 0;
  /** The drafts that are on their way, one after another, each with its row. @type {Map<Draft, string>} */
  #sent = new Map();
  #saving = Promise.resolve();
  /** The draft whose save the field is waiting for, to go on. @type {Draft | undefined} */
  #awaited;
  #loading = Promise.resolve();
  #field = byId("translation");

  /** @param {{onChange: () => void, onChoice: () => void, showNextFigure: () => boolean}} page */
  constructor(page) {
    this.page = page;
    this.#field.addEventListener("input", () => this.#noteDraft());
    for (const start of ["beforeinput", "compositionstart"]) this.#field.addEventListener(start, () => this.#goOnEarly());
    addEventListener("beforeunload", (event) => this.#sent.size && event.preventDefault());
    byId("only-here").addEventListener("change", () => this.#noteDraft());
    byId("revert").addEventListener("click", () => (this.#setDraft(this.#source, this.chosen), this.#show(), this.focus()));
    byId("editor").addEventListener("submit", (event) => (event.preventDefault(), this.save(true)));
    byId("rows").addEventListener("click", (event) => {
      const row = /** @type {HTMLElement} */ (event.target).closest("li")?.dataset.row;
      if (row !== undefined) this.open(row);
    });
  }

  /** @type {Record<string, () => void>} */
  listKeys = {
    ArrowDown: () => this.step(1),
    ArrowUp: () => this.step(-1),
    Home: () => this.step(-Infinity),
    End: () => this.step(Infinity),
    Enter: () => this.open(this.chosen || (this.rows[0]?.id ?? "")),
    Escape: () => (this.choose(""), byId("rows").blur()),
  };

  /** @type {Record<string, () => void>} */
  fieldKeys = {
    Enter: () => this.save(true),
    "Control+Enter": () => this.save(false),
    "Meta+Enter": () => this.save(false),
    "Alt+ArrowDown": () => this.step(1),
    "Alt+ArrowUp": () => this.step(-1),
    Escape: () => byId("rows").focus(),
  };

  /**
   * Shows another translation, or the same one as it is now.
   * @param {string} source Empty for none.
   * @param {string} language
   */
  load(source, language) {
    if (source !== this.#source) {
      [this.#source, this.#language, this.rows, this.#problems] = [source, language, [], []];
      this.#awaited = undefined;
      if (!source) this.chosen = "";
      this.#show();
    }
    return (this.#loading = source ? this.#fetchRows() : Promise.resolve());
  }

  async #fetchRows() {
    const request = ++this.#requests;
    const source = this.#source;
    const answer = await fetch("worksheet?" + new URLSearchParams({ source })).then((response) => response.json()).catch(() => undefined);
    if (request !== this.#requests || source !== this.#source || !answer) return;
    this.#problems = answer.problems;
    /** @type {Row[]} */
    const rows = answer.problems.length ? this.rows : answer.rows;
    this.rows = [...this.#rowsOfLostDrafts(rows), ...rows].sort((a, b) => ROW_STATES.indexOf(a.state) - ROW_STATES.indexOf(b.state));
    if (!this.#row && !this.#problems.length) this.chosen = "";
    this.#show();
    if (document.activeElement === this.#field) this.#revealRow();
  }

  #revealRow() {
    byId("rows").querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" });
  }

  /**
   * What was typed stays in reach when its label leaves the source.
   * @param {Row[]} rows
   * @returns {Row[]}
   */
  #rowsOfLostDrafts(rows) {
    return Object.entries(this.#drafts[this.#source] ?? {})
      .filter(([id]) => !rows.some((row) => row.id === id))
      .map(([id, { text, was }]) => ({ ...was, id, text, state: "failed", place: "", isShared: false, owner: "", notes: [], inOriginal: [], inTranslation: [], problems: [ownError("the figure no longer has this label", "copy what you typed, then revert it")] }));
  }

  /** Waits for the rows, also if they are asked for again meanwhile. */
  async #loaded() {
    const awaited = this.#loading;
    await awaited;
    if (awaited !== this.#loading) await this.#loaded();
  }

  get #row() {
    return this.rows.find((row) => row.id === this.chosen);
  }

  /** @returns {Draft | undefined} */
  get #draft() {
    return this.#drafts[this.#source]?.[this.chosen];
  }

  /** @param {string} source @param {string} row @param {Draft} [draft] */
  #setDraft(source, row, draft) {
    const own = (this.#drafts[source] ??= {});
    if (draft) own[row] = draft;
    else delete own[row];
    sessionStorage.setItem("drafts", JSON.stringify(this.#drafts));
  }

  /** @param {string} source @param {string} row @param {Partial<Draft>} changes */
  #amendDraft(source, row, changes) {
    const draft = this.#drafts[source]?.[row];
    if (draft) this.#setDraft(source, row, Object.assign(draft, changes));
  }

  #noteDraft() {
    const row = this.#row;
    if (!row) return;
    const was = this.#draft?.was ?? wordingOf(row);
    this.#setDraft(this.#source, row.id, { text: row.text, translation: this.#field.value, was, isForThisFigure: byId("only-here").checked, refusal: this.#draft?.refusal ?? [] });
    byId("revert").disabled = false;
  }

  /** @param {string} id */
  choose(id) {
    this.chosen = id;
    this.#awaited = undefined;
    this.#show();
    this.#revealRow();
    this.page.onChoice();
  }

  /** Chooses a row, ready for typing. @param {string} id */
  async open(id) {
    await this.#loaded();
    this.choose(id);
    this.focus();
  }

  focus() {
    (this.token && this.#row ? this.#field : byId("rows")).focus();
  }

  /** @param {number} by */
  step(by) {
    const place = this.rows.findIndex((row) => row.id === this.chosen);
    this.choose(this.rows[Math.max(0, Math.min(this.rows.length - 1, place + by))]?.id ?? "");
  }

  /** @param {Row} row */
  #isToDo(row) {
    const draft = this.#drafts[this.#source]?.[row.id];
    return draft ? !this.#sent.has(draft) : TO_DO.includes(row.state);
  }

  /** The first to do after the chosen row, going round to the one before it. */
  #nextHere() {
    const place = this.rows.findIndex((row) => row.id === this.chosen);
    return [...this.rows.slice(place + 1), ...this.rows.slice(0, Math.max(place, 0))].find((row) => this.#isToDo(row));
  }

  /** @param {string} source */
  hasDrafts(source) {
    return Object.keys(this.#drafts[source] ?? {}).length > 0;
  }

  /** Goes to the next message to do. It leaves a figure only once all that was typed there is answered. */
  async next() {
    if (!this.#nextHere()) await this.#saving.then(() => this.#loaded());
    const isRefused = Boolean(this.#draft?.refusal.length);
    if (!this.#nextHere() && !isRefused && this.page.showNextFigure()) await this.#loaded();
    this.choose(this.#nextHere()?.id ?? this.chosen);
    this.focus();
  }

  /** @param {boolean} goesOn Unless there is something to say about the translation. */
  async save(goesOn) {
    const [source, row] = [this.#source, this.#row];
    if (!row || this.#awaited) return;
    // Saving a fuzzy translation as it is confirms it.
    if (row.isFuzzy && this.token && !this.#draft) this.#noteDraft();
    const draft = this.#draft;
    if (!draft || this.#sent.has(draft)) return void (goesOn && this.next());

    this.#sent.set(draft, source + row.id);
    const outcome = this.#saving.then(() => this.#deliver(source, row.id, draft));
    this.#saving = outcome.then(() => {});
    if (goesOn) this.#awaited = draft;
    this.#show();
    const isFine = await outcome;
    if (this.#awaited !== draft) return;
    if (isFine) await this.next();
    this.#awaited = undefined;
    this.#show();
  }

  /** A save can take a second. What is typed meanwhile is meant for the next message. */
  #goOnEarly() {
    const following = this.#awaited && this.#nextHere();
    if (!following) return;
    this.choose(following.id);
    this.#field.select();
  }

  /**
   * @param {string} source @param {string} id @param {Draft} draft
   * @returns {Promise<boolean>} Whether it was saved with no remark.
   */
  async #deliver(source, id, draft) {
    const { status, messages } = await this.#send(source, id, draft);
    const rowNow = () => (source === this.#source ? this.rows.find((row) => row.id === id) : undefined);
    if (status === SAVED) {
      const saved = { translation: draft.translation.trim(), isFuzzy: false };
      Object.assign(rowNow() ?? {}, saved, { state: "translated" });
      for (const [later, row] of this.#sent) if (row === source + id) later.was = saved;
      const hasTypedOn = this.#drafts[source][id] !== draft;
      if (hasTypedOn) this.#amendDraft(source, id, { was: saved, refusal: [] });
      else this.#setDraft(source, id);
    }
    this.load(this.#source, this.#language);
    await this.#loaded();
    this.#sent.delete(draft);
    if (status !== SAVED) this.#amendDraft(source, id, { refusal: messages });
    // The other wording is on show now, so a save that is made from here on may replace it.
    const other = status === CHANGED_MEANWHILE ? rowNow() : undefined;
    if (other && !this.#sent.has(this.#drafts[source][id])) this.#amendDraft(source, id, { was: wordingOf(other) });
    this.#show();
    return status === SAVED && !messages.length;
  }

  /**
   * @param {string} source @param {string} row @param {Draft} draft
   * @returns {Promise<{status: number, messages: Message[]}>}
   */
  async #send(source, row, { translation, was, isForThisFigure }) {
    try {
      const headers = { "Content-Type": "application/json", "X-Figrender-Token": this.token };
      const response = await fetch("translation", { method: "POST", headers, body: JSON.stringify({ source, row, translation, was, isForThisFigure }) });
      return { status: response.status, messages: await response.json() };
    } catch {
      return { status: 0, messages: [ownError("this was not saved", "save again once `figrender watch --edit` is running")] };
    }
  }

  #show() {
    const toDo = this.rows.filter((row) => this.#isToDo(row)).length;
    const asked = this.rows.filter((row) => row.state !== "optional").length;
    byId("to-do").textContent = this.#sent.size ? "Saving…" : !this.rows.length ? "" : toDo ? `${toDo} of ${asked} to do` : `All ${asked} done`;
    const refused = Object.values(this.#drafts).flatMap(Object.values).filter((draft) => draft.refusal.length && draft !== this.#draft);
    byId("refusals").textContent = refused.length ? `Not saved: ${refused.map(({ text }) => `“${text}”`).join(", ")}` : "";
    byId("rows").replaceChildren(...this.rows.map((row, index) => this.#listItem(row, index)));
    byId("rows").setAttribute("aria-activedescendant", byId("rows").querySelector('[aria-selected="true"]')?.id ?? "");
    this.#showEditor();
    this.page.onChange();
  }

  /** @param {Row} row @param {number} index */
  #listItem(row, index) {
    const draft = this.#drafts[this.#source]?.[row.id];
    const label = !draft ? row.state : this.#sent.has(draft) ? "saving" : draft.refusal.length ? "refused" : "unsaved";
    const item = element("li", "", element("span", "words", row.text), element("span", "words", draft?.translation ?? row.translation));
    item.children[1].setAttribute("lang", this.#language);
    if (label !== "translated") item.append(element("span", `state ${label}`, label.replaceAll("-", " ")));
    item.id = `row-${index}`;
    item.dataset.row = row.id;
    item.setAttribute("role", "option");
    item.setAttribute("aria-selected", String(row.id === this.chosen));
    return item;
  }

  #showEditor() {
    const [row, draft] = [this.#row, this.#draft];
    // The field stays between two figures, or keys meant for it would be taken for the page's.
    byId("entry").hidden = !this.chosen;
    byId("how").hidden = Boolean(this.chosen && this.token && !this.#problems.length);
    this.#field.readOnly = !this.token || !row || Boolean(this.#awaited && !this.#nextHere());
    byId("how").textContent = this.#problems.map(({ place, message }) => `${place}: ${message}`).join("\n") ||
      (this.token ? "Choose a message or click a label. Press n for the next one to do." : "To translate here, start `figrender watch --edit`.");
    if (!row) return;
    byId("original").textContent = row.text;
    // Setting the same text again would end an input method's composition.
    const wording = draft?.translation ?? row.translation;
    if (this.#field.value !== wording) this.#field.value = wording;
    this.#field.lang = this.#language.replaceAll("_", "-");
    this.#field.setAttribute("aria-invalid", String(Boolean(draft?.refusal.length)));
    byId("remarks").replaceChildren(...(draft?.refusal.length ? draft.refusal : row.problems).map(messageBox));
    byId("actions").hidden = !this.token;
    byId("revert").disabled = !draft;
    byId("scope").hidden = !row.isShared;
    byId("scope-name").textContent = row.owner;
    byId("only-here").checked = draft?.isForThisFigure ?? false;
    byId("notes").replaceChildren(...[...row.notes, row.place].map((note) => element("li", "", note)));
  }
}
