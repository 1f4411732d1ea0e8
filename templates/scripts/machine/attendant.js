// Looks after a kiosk's machine: clears it between visitors, attracts the next, and revives it.
import { presentationQuery, setMachineQuery } from "../shared/address.js";
import { all, closest } from "../shared/dom.js";
import { onSignOfLife } from "../shared/kiosk.js";
import { Editions } from "./editions.js";

/** @import { Machine } from "./machine.js" */

const LONGEST_WARNING = 15; // seconds
const HEARTBEAT = 2000;
const FIRST_REVIVAL = 500;
const SLOWEST_REVIVAL = 30_000;

/** The page's `data-kiosk` is "open", then "warning", then "attracting" until someone comes. */
export class Attendant {
  timer = 0;
  revival = FIRST_REVIVAL;
  waking = false;

  /** @param {Machine} machine @param {{ idle: number, hall: URL }} kiosk */
  constructor(machine, { idle, hall }) {
    this.machine = machine;
    this.idle = idle;
    this.warning = Math.min(LONGEST_WARNING, idle / 2);
    machine.root.style.setProperty("--warning", `${this.warning}s`);
    onSignOfLife(({ type }) => {
      if (type === "pointerdown") this.waking = this.state !== "open";
      // A mouse that drifts is no new visitor.
      if (type !== "pointermove" || this.state !== "attracting") this.welcome();
    });
    window.addEventListener("click", (event) => this.ignoreIfWaking(event), { capture: true });
    machine.root.addEventListener("click", (event) => this.chooseLanguage(event));
    machine.root.addEventListener("failed", () => this.revive());
    machine.root.addEventListener("ready", () => {
      if (this.state === "attracting") machine.act("attract");
    });
    // A worker that dies while paused would otherwise be found out only by the next visitor.
    setInterval(() => machine.connection?.send({ ping: true }), HEARTBEAT);
    // A kiosk that was started at the hall offers the way back; any other keeps to its exhibit.
    const cameFromHall = document.referrer.startsWith(new URL("./", hall).href);
    machine.root.classList.toggle("from-hall", cameFromHall);
    // The language of a page that a visitor walked to is theirs, and goes with them.
    const original = /** @type {HTMLAnchorElement | null} */ (
      machine.root.querySelector("a[hreflang]")
    );
    this.home =
      cameFromHall && original && !original.hasAttribute("aria-current") ? original.href : "";
    this.editions = new Editions(machine);
    this.welcome();
  }

  get state() {
    return document.documentElement.dataset.kiosk;
  }

  /** @param {string} state @param {() => void} [next] @param {number} [seconds] */
  enter(state, next, seconds = 0) {
    if (state !== this.state) document.documentElement.dataset.kiosk = state;
    clearTimeout(this.timer);
    if (next) this.timer = window.setTimeout(next, seconds * 1000);
  }

  welcome() {
    if (this.state === "attracting") this.machine.act("restart");
    this.enter("open", () => this.warn(), this.idle);
  }

  warn() {
    this.enter("warning", () => this.clear(), this.warning);
  }

  async clear() {
    this.enter("attracting");
    this.revival = FIRST_REVIVAL;
    setMachineQuery("");
    for (const details of all(document, "details")) details.removeAttribute("open");
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    scrollTo(0, 0);
    const language = this.home ? this.editions.show(this.home) : this.editions.restoreFirst();
    await language.catch(() => {}); // With no network, or a failed machine, the rest still holds.
    await this.machine.act("restart");
    if (this.state === "attracting") await this.machine.act("attract");
  }

  /**
   * The tap that answers a prompt is not meant for the part of the machine beneath it.
   * @param {MouseEvent} event
   */
  ignoreIfWaking(event) {
    const isTap = event.detail > 0; // A key, or a script, counts no taps.
    if (!this.waking || !isTap || closest(event, ".kiosk-bar")) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {MouseEvent} event */
  chooseLanguage(event) {
    const link = closest(event, "a[hreflang]");
    if (!(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    this.editions
      .show(link.href)
      .catch(() => location.assign(`${link.href}?${presentationQuery()}`));
  }

  /** Ever more slowly, in case the fault is lasting; and without the settings that may have caused it. */
  revive() {
    setTimeout(() => {
      setMachineQuery("");
      if (this.machine.root.dataset.state === "failed") this.machine.retry();
    }, this.revival);
    this.revival = Math.min(2 * this.revival, SLOWEST_REVIVAL);
  }
}
