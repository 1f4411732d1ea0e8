// Keeps a kiosk's visitors inside the museum, on any page.
import { all, closest } from "../shared/dom.js";
import { isInMuseum, onSignOfLife, pathOf } from "../shared/kiosk.js";

/** @import { Kiosk } from "../shared/kiosk.js" */

const STRAY = [
  "contextmenu",
  "selectstart",
  "dragstart",
  "dragover",
  "drop",
  "auxclick",
  "gesturestart",
];

/** @param {Kiosk} kiosk */
export function lockDown(kiosk) {
  document.documentElement.dataset.kiosk = "";
  for (const type of STRAY) {
    window.addEventListener(type, (event) => {
      if (type !== "selectstart" || !closest(event, "input, textarea")) event.preventDefault();
    });
  }
  window.addEventListener("wheel", (event) => event.ctrlKey && event.preventDefault(), {
    passive: false,
  });
  window.addEventListener("click", (event) => guardClick(event, kiosk));
  for (const player of all(document, "audio, video")) {
    player.setAttribute("controlslist", "nodownload noremoteplayback");
    player.setAttribute("disablepictureinpicture", "");
  }
  if (!document.querySelector("[data-machine]")) goHomeWhenIdle(kiosk);
}

/** A phone that came by a QR code must not turn into a kiosk at the next link. */
export function stayUnlocked() {
  window.addEventListener("click", (event) => {
    const link = closest(event, "a[href]");
    if (!(link instanceof HTMLAnchorElement) || !isPage(link)) return;
    const query = new URLSearchParams(link.search);
    if (!query.has("kiosk")) link.search = `kiosk=off&${query}`.replace(/&$/, "");
  });
}

/** @param {HTMLAnchorElement} link */
function isPage(link) {
  return isInMuseum(link) && /(\/|\.html)$/.test(link.pathname) && !link.hasAttribute("download");
}

/** @param {MouseEvent} event @param {Kiosk} kiosk */
async function guardClick(event, kiosk) {
  if (closest(event, "input[type=file]")) event.preventDefault();
  const link = closest(event, "a[href]");
  if (!link || event.defaultPrevented) return;
  event.preventDefault();
  if (!(link instanceof HTMLAnchorElement) || !isPage(link)) return;
  // A page that is missing was taken down since this one was loaded, so start afresh.
  if (!(await kiosk.go(link.href))) await kiosk.goHome();
}

/** Loading the first page afresh puts away all that a visitor opened. @param {Kiosk} kiosk */
function goHomeWhenIdle(kiosk) {
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = window.setTimeout(async () => (await kiosk.goHome()) || wait(), kiosk.idle * 1000);
  };
  onSignOfLife(wait);
  // Whoever is watching a film, or listening, touches nothing.
  for (const player of all(document, ":is(audio, video):not([loop])")) {
    player.addEventListener("timeupdate", wait);
  }
  if (pathOf(location) !== kiosk.home || location.hash) wait();
}
