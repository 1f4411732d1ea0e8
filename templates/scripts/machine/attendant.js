// Looks after a kiosk's machine: clears it between visitors, attracts the next, and revives it.
import { setMachineQuery } from "../shared/address.js";
import { all, closest } from "../shared/dom.js";
import { onSignOfLife, pathOf } from "../shared/kiosk.js";
import { Editions } from "./editions.js";

/** @import { Kiosk } from "../shared/kiosk.js" */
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

  /** @param {Machine} machine @param {Kiosk} kiosk */
  constructor(machine, kiosk) {
    this.machine = machine;
    this.kiosk = kiosk;
    this.warning = Math.min(LONGEST_WARNING, kiosk.idle / 2);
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
    this.route = routeTo(machine.root, kiosk.home);
    machine.root.classList.toggle("from-hall", this.route.walked);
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
    this.enter("open", () => this.warn(), this.kiosk.idle);
  }

  warn() {
    this.enter("warning", () => this.clear(), this.warning);
  }

  async clear() {
    if (this.route.leaves && (await this.kiosk.goHome())) return;
    this.enter("attracting");
    this.revival = FIRST_REVIVAL;
    setMachineQuery("");
    for (const details of all(document, "details")) details.removeAttribute("open");
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    scrollTo(0, 0);
    const { edition } = this.route;
    const language = edition ? this.editions.show(edition) : this.editions.restoreFirst();
    await language.catch(() => {}); // With no network, or a failed machine, the rest still holds.
    this.machine.showFirstFrame(); // Fields may hold text that Python never heard of.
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
    this.editions.show(link.href).catch(() => this.kiosk.go(link.href));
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

/**
 * How a machine's page stands to the page at which the kiosk was started.
 * @param {HTMLElement} root
 * @param {string} home
 */
function routeTo(root, home) {
  if (pathOf(location) === home) return { walked: false, leaves: false, edition: "" };
  const editions = /** @type {HTMLAnchorElement[]} */ (all(root, "a[hreflang]"));
  const prefixed = editions.find(({ hreflang }) => home.startsWith(`${hreflang}/`));
  const hall = prefixed ? `${prefixed.hreflang}/` : "";
  const own = prefixed ?? editions[0] ?? location;
  return {
    /** Whether a visitor came here from another page, and so needs a way back. */
    walked: pathOf(own) !== home,
    /** A kiosk that was started at another exhibit goes back to it. One from a hall stays. */
    leaves: home !== hall && home !== `${hall}index.html`,
    /** This page in the kiosk's own language, if the visitor came to it in another. */
    edition: pathOf(own) === pathOf(location) ? "" : own.href,
  };
}
