// Changes a kiosk's language in place. Going to the other page would start Pyodide again.
import { all, find } from "../shared/dom.js";
import { sourceOf } from "./machine.js";

/** @import { Machine } from "./machine.js" */

/** All the words that a kiosk shows, apart from the machine's own. */
const TRANSLATED = [".exhibit-head", ".kiosk-bar", ".kiosk-prompts"];

export class Editions {
  /** Counts the changes asked for: one that has been overtaken ends quietly. */
  turn = 0;

  /** @param {Machine} machine */
  constructor(machine) {
    this.machine = machine;
    this.first = this.current = editionOf(document, location.href);
  }

  /** @param {string} url The same exhibit's page in another language. */
  async show(url) {
    const turn = ++this.turn;
    try {
      const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
      if (turn === this.turn) await this.apply(editionOf(page, url));
    } catch (error) {
      if (turn === this.turn) throw error;
    }
  }

  async restoreFirst() {
    this.turn += 1;
    if (this.current !== this.first) await this.apply(this.first);
  }

  /** @param {ReturnType<typeof editionOf>} edition */
  async apply(edition) {
    // After a redeploy the other page may belong to a newer engine than the one running.
    if (edition.source.files.engine.url !== this.first.source.files.engine.url) {
      throw new Error("That page is from another version of the museum.");
    }
    this.current = edition;
    Object.assign(document.documentElement, { lang: edition.lang, dir: edition.dir });
    document.title = edition.title;
    TRANSLATED.forEach((selector, index) => {
      find(document, selector).replaceWith(edition.parts[index].cloneNode(true));
    });
    await this.machine.become(edition.source);
  }
}

/** @param {Document} page @param {string} url */
function editionOf(page, url) {
  const parts = TRANSLATED.map(
    (selector) => /** @type {Element} */ (find(page, selector).cloneNode(true)),
  );
  for (const link of parts.flatMap((part) => all(part, "a[href]"))) {
    link.setAttribute("href", new URL(String(link.getAttribute("href")), url).href);
  }
  const { lang, dir } = page.documentElement;
  return {
    lang,
    dir,
    title: page.title,
    parts,
    source: sourceOf(find(page, "[data-machine]"), url),
  };
}
