// @ts-check
"use strict";

// The messages of the translation on show, and the field in which one of them is translated.

/**
 * @typedef {{translation: string, isFuzzy: boolean}} Wording
 * @typedef {Wording & {id: string, text: string, state: string, place: string, isShared: boolean, notes: string[], problems: Message[], inOriginal: Mark[], inTranslation: Mark[]}} Row
 * @typedef {{text: string, translation: string, was: Wording, isForThisFigure: boolean, refusal: Message[]}} Draft Typed, and not saved yet.
 */

/** In the order that they are listed in. */
const TO_DO = ["failed", "untranslated", "fuzzy", "does-not-fit"];
const ROW_STATES = [...TO_DO, "translated", "optional"];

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
  #isSaving = false;
  #loading = Promise.resolve();
  #field = byId("translation");

  /** @param {{onChange: () => void, onChoice: () => void, showNextFigure: () => boolean}} page */
  constructor(page) {
    this.page = page;
    this.#field.addEventListener("input", () => this.#noteDraft());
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
    const rows = answer.rows;
    this.rows = [...this.#rowsOfLostDrafts(rows), ...rows].sort((a, b) => ROW_STATES.indexOf(a.state) - ROW_STATES.indexOf(b.state));
    if (!this.#row && !this.#problems.length) this.chosen = "";
    this.#show();
  }

  /**
   * What was typed stays in reach when its label leaves the source.
   * @param {Row[]} rows
   * @returns {Row[]}
   */
  #rowsOfLostDrafts(rows) {
    return Object.entries(this.#drafts[this.#source] ?? {})
      .filter(([id]) => !rows.some((row) => row.id === id))
      .map(([id, { text, was }]) => ({ ...was, id, text, state: "failed", place: "", isShared: false, notes: [], inOriginal: [], inTranslation: [], problems: this.#problems.length ? this.#problems : [ownError("the figure no longer has this label", "copy what you typed, then revert it")] }));
  }

  async #loaded() {
    for (let awaited; awaited !== this.#loading; ) await (awaited = this.#loading);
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

  #noteDraft() {
    const row = this.#row;
    if (!row) return;
    const was = this.#draft?.was ?? { translation: row.translation, isFuzzy: row.isFuzzy };
    this.#setDraft(this.#source, row.id, { text: row.text, translation: this.#field.value, was, isForThisFigure: byId("only-here").checked, refusal: this.#draft?.refusal ?? [] });
    byId("revert").disabled = false;
  }

  /** @param {string} id */
  choose(id) {
    this.chosen = id;
    this.#show();
    byId("rows").querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" });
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

  /** The ids of the other rows, from the one after the chosen one and round to the one before it. */
  #following() {
    const ids = this.rows.map((row) => row.id);
    const place = ids.indexOf(this.chosen);
    return [...ids.slice(place + 1), ...ids.slice(0, Math.max(place, 0))];
  }

  /**
   * Goes to the next message to do, in this figure or else in another.
   * @param {string[]} [ids] The order to go in, if the rows have just been sorted anew.
   */
  async next(ids) {
    await this.#loaded();
    const toDo = () => this.rows.filter((row) => TO_DO.includes(row.state)).map((row) => row.id);
    const here = (ids ?? this.#following()).find((id) => toDo().includes(id));
    if (here !== undefined) return this.open(here);
    if (!this.page.showNextFigure()) return this.focus();
    await this.#loaded();
    return this.open(toDo()[0] ?? "");
  }

  /** @param {boolean} goesOn */
  async save(goesOn) {
    const row = this.#row;
    if (!row || this.#isSaving) return;
    // Saving a fuzzy translation as it is confirms it.
    if (row.isFuzzy && this.token) this.#noteDraft();
    const [source, draft, following] = [this.#source, this.#draft, this.#following()];
    if (!draft) return void (goesOn && this.next());

    this.#isSaving = true;
    const { status, messages } = await this.#send(source, row.id, draft);
    const isSaved = status === 200;
    const latest = this.#drafts[source][row.id];
    if (latest === draft && isSaved) this.#setDraft(source, row.id);
    else if (latest && isSaved) this.#setDraft(source, row.id, { ...latest, was: { translation: draft.translation.trim(), isFuzzy: false }, refusal: [] });
    else if (latest) this.#setDraft(source, row.id, { ...latest, refusal: messages });
    if (isSaved) Object.assign(row, { translation: draft.translation.trim(), isFuzzy: false });
    this.load(this.#source, this.#language);
    await this.#loaded();
    this.#isSaving = false;
    if (source !== this.#source || row.id !== this.chosen) return;
    // The refusal has shown the other wording, so the next save may replace it.
    if (status === 409 && this.#draft && this.#row) this.#draft.was = { translation: this.#row.translation, isFuzzy: this.#row.isFuzzy };
    this.#show();
    if (isSaved && goesOn && !messages.length && !this.#draft) await this.next(following);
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
      return { status: 0, messages: [ownError("this was not saved", "is `figrender watch --edit` still running? What you typed stays here")] };
    }
  }

  #show() {
    const toDo = this.rows.filter((row) => TO_DO.includes(row.state)).length;
    const asked = this.rows.filter((row) => row.state !== "optional").length;
    byId("to-do").textContent = !this.rows.length ? "" : toDo ? `${toDo} of ${asked} to do` : `All ${asked} done`;
    byId("rows").replaceChildren(...this.rows.map((row, index) => this.#listItem(row, index)));
    byId("rows").setAttribute("aria-activedescendant", byId("rows").querySelector('[aria-selected="true"]')?.id ?? "");
    this.#showEditor();
    this.page.onChange();
  }

  /** @param {Row} row @param {number} index */
  #listItem(row, index) {
    const draft = this.#drafts[this.#source]?.[row.id];
    const label = draft ? "unsaved" : row.state;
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
    byId("entry").hidden = !row;
    byId("how").hidden = Boolean(row && this.token);
    byId("how").textContent = this.#problems.map(({ place, message }) => `${place}: ${message}`).join("\n") ||
      (this.token ? "Choose a message or click a label. Press n for the next one to do." : "To translate here, start `figrender watch --edit`.");
    if (!row) return;
    byId("original").textContent = row.text;
    // Setting the same text again would end an input method's composition.
    const wording = draft?.translation ?? row.translation;
    if (this.#field.value !== wording) this.#field.value = wording;
    this.#field.lang = this.#language.replaceAll("_", "-");
    this.#field.readOnly = !this.token;
    this.#field.setAttribute("aria-invalid", String(Boolean(draft?.refusal.length)));
    byId("remarks").replaceChildren(...(draft?.refusal.length ? draft.refusal : row.problems).map(messageBox));
    byId("actions").hidden = !this.token;
    byId("revert").disabled = !draft;
    byId("scope").hidden = !row.isShared;
    byId("only-here").checked = draft?.isForThisFigure ?? false;
    byId("notes").replaceChildren(...[...row.notes, row.place].map((note) => element("li", "", note)));
  }
}
