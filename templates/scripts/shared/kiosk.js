// Whether this page is a kiosk, where that kiosk was started, and when its visitor has gone.
import { HOME, parameters, presentationQuery } from "./address.js";
import { find } from "./dom.js";

const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "keydown", "wheel"];

const meta = /** @type {HTMLMetaElement} */ (find(document, "meta[name=kiosk]"));
const museum = new URL("./", new URL(String(meta.dataset.hall), location.href));

/** @param {{ href: string }} place */
export const isInMuseum = ({ href }) => href.startsWith(museum.href);

/** From the museum's root, such as "de/loom/". @param {{ pathname: string }} place */
export const pathOf = ({ pathname }) => pathname.slice(museum.pathname.length);

export class Kiosk {
  /** museum.yml decides, unless the address does. */
  static ifAskedFor() {
    const choice = parameters().get("kiosk") ?? (parameters().has("embed") ? "off" : meta.content);
    return ["off", "no", "false", "0"].includes(choice) ? null : new Kiosk();
  }

  constructor() {
    const asked = Number(parameters().get("idle"));
    this.idle = asked >= 1 && asked <= 86_400 ? asked : Number(meta.dataset.idle);
    /** The page that it was started at. In the address, this outlasts a reload and needs no storage. */
    this.home = parameters().get(HOME) ?? pathOf(location);
  }

  /** A page of the museum, as this kiosk shows it. @param {string} href */
  address(href) {
    const url = new URL(href);
    const pairs = presentationQuery().split("&");
    const kept = pairs.filter((pair) => pair && !pair.startsWith(HOME));
    if (pathOf(url) !== this.home) kept.push(`${HOME}=${encodeURIComponent(this.home)}`);
    url.search = kept.join("&");
    return url;
  }

  /** Resolves to whether it has gone. @param {string} href */
  async go(href) {
    const url = this.address(href);
    if (!(await isThere(url))) return false;
    location.assign(url);
    return true;
  }

  goHome() {
    scrollTo(0, 0); // A page that replaces itself keeps its place.
    return this.go(museum.href + this.home);
  }
}

/** An error page would hold a kiosk for good, since none of this runs there. @param {URL} url */
async function isThere(url) {
  if (url.protocol === "file:" || (url.hash && url.pathname === location.pathname)) return true;
  return (await fetch(url, { method: "HEAD", cache: "no-cache" }).catch(() => null))?.ok;
}

/** @param {(event: Event) => void} listener */
export function onSignOfLife(listener) {
  for (const type of SIGNS_OF_LIFE)
    window.addEventListener(type, listener, { capture: true, passive: true });
}
