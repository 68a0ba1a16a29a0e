// Taking the reader's work away as a notebook, and clearing it.

import { reminder, saveAll } from "./carry.js";
import { button, element, saveFile } from "./dom.js";
import * as store from "./store.js";

const codeCell = (source, ...tags) => ({ cell_type: "code", metadata: { tags }, source, outputs: [], execution_count: null });
const textCell = (source) => ({ cell_type: "markdown", metadata: {}, source });
const STRAYS = "You typed this in a cell that this page does not have.";
const OPEN = "Open as a notebook";
const HAS_COPY = "This chapter is also among your notebooks. What you type there comes here when you press “Send my answers to the page”.";

export const answerId = (exercise) => `${exercise}-answer`.slice(-64);
const keysOf = (page) => store.keys().filter((key) => key.startsWith(`${page}@`));

// What the reader typed in cells that this page does not have, each as [the cell's id, its code].
function strays({ page, cells }) {
  const others = keysOf(page).filter((key) => !cells.some((cell) => cell.key === key));
  return others.map((key) => [key.split("@")[1].replace(":", "-"), store.load(key).code]).filter(([, code]) => code !== undefined);
}

// Puts the reader's work into a chapter's notebook. JupyterLite's copy is made by this too.
export function withAnswers(notebook, { page, cells, exercises }) {
  const placeOf = (id) => {
    const place = notebook.cells.findIndex((cell) => cell.id === id);
    if (place < 0) throw new Error("the book has changed");
    return place;
  };
  for (const { id, key } of cells) {
    const { code } = store.load(key);
    if (code === undefined) continue;
    if (!key.endsWith(":copy")) notebook.cells[placeOf(id)].source = code;
    // A listing's code runs only inside its own module, so the reader's copy is quoted.
    else notebook.cells.splice(placeOf(id) + 1, 0, { ...textCell(`*Your copy:*\n\n${code.replace(/^/gm, "    ")}`), id: `${id}-copy` });
  }
  for (const { id, help } of exercises) {
    const { text, answer } = store.load(id);
    const added = text ? textCell(text) : answer && codeCell(`answer = ${answer}`, "answer");
    if (added) notebook.cells.splice(placeOf(help), 0, { ...added, id: answerId(id) });
  }
  for (const [id, code] of strays({ page, cells })) {
    const taken = notebook.cells.some((cell) => cell.id === id);
    notebook.cells.push({ ...codeCell(code), id: (taken ? `stray-${id}` : id).slice(0, 64) });
  }
  return notebook;
}

export class Work {
  constructor({ page, notebook }, cells, exercises) {
    Object.assign(this, { page, cells, exercises, address: new URL(notebook, location.href).href });
    this.news = element("p", { role: "status" }, "Your work is kept in this browser, and goes nowhere else.");
    const buttons = [button("Download with my answers", () => this.download()), button("Save all my work", saveAll), button("Clear my work on this page", () => this.clear())];
    this.bar = element("div", { className: "mdp-work" }, element("div", { className: "mdp-controls" }, ...buttons), this.news);
    if (document.querySelector("meta[name=mdp-lite]")) this.offerNotebook();
    const warning = element("p", { className: "mdp-note" });
    this.bar.append(warning);
    const remind = () => (warning.textContent = reminder());
    let timer;
    store.watch(() => (clearTimeout(timer), (timer = setTimeout(remind, 500)))); // not at every key
    const article = document.querySelector("article.bd-article");
    exercises.length ? exercises[0].root.before(this.bar) : cells.some((cell) => cell.code) && article.append(this.bar);
    for (const [, code] of strays(this))
      article.append(element("p", { className: "mdp-note" }, STRAYS), element("pre", { className: "mdp-stray" }, code));
    for (const event of ["click", "auxclick"]) document.addEventListener(event, (press) => this.takeOver(press));
  }

  // The notebook fetches the answers for itself, so its address is all that it needs.
  offerNotebook() {
    const href = new URL(`lite/notebooks/index.html?path=chapters/${this.page}.ipynb`, store.BOOK);
    const note = element("p", { className: "mdp-note" });
    this.bar.querySelector("button").after(button(OPEN, () => open(href)));
    const link = element("a", { href, target: "_blank", className: "btn btn-sm dropdown-item" }, OPEN);
    document.querySelector(".dropdown-download-buttons .dropdown-menu")?.prepend(element("li", {}, link));
    this.bar.append(note);
    store.watch(() => (note.textContent = store.load(`${this.page}:notebook`).browser ? HAS_COPY : ""));
  }

  // The theme's own link to the notebook would give it blank.
  takeOver(press) {
    if (press.target.closest?.("a")?.href !== this.address || press.button > 1) return;
    press.preventDefault();
    this.download();
  }

  async notebook() {
    const response = await fetch(this.address, { cache: "no-cache" });
    if (!response.ok) throw new Error(response.statusText);
    const notebook = await response.json();
    // The first edition kept only a question's clicks, and it takes Python to read them.
    for (const { id, cell } of this.exercises) if (store.load(id).clicks && !store.load(id).answer) await cell?.started;
    return JSON.stringify(withAnswers(notebook, this), null, 1);
  }

  async download() {
    try {
      saveFile(`${this.page}.ipynb`, await this.notebook());
    } catch (error) {
      this.news.textContent = `The chapter could not be fetched (${error.message}). Check your connection, reload the page and try again.`;
      this.bar.scrollIntoView({ block: "nearest" });
    }
  }

  clear() {
    if (!confirm("Clear your work on this page? This cannot be undone. Your work in the rest of the book is kept.")) return;
    store.forget([...this.exercises.map(({ id }) => id), ...keysOf(this.page)]);
    location.reload();
  }
}
