// The page's query string holds how it is shown, and the rest belongs to the machine.

export const HOME = "kiosk-home";
const PRESENTATION = ["kiosk", "idle", HOME, "embed"];

export const parameters = () => new URLSearchParams(location.search);

/** @param {boolean} presentation */
function half(presentation) {
  const pairs = location.search.slice(1).split("&");
  return pairs
    .filter((pair) => PRESENTATION.includes(pair.split("=")[0]) === presentation)
    .join("&");
}

export const presentationQuery = () => half(true);
export const machineQuery = () => half(false);

/** @param {string} query */
export function setMachineQuery(query) {
  const url = new URL(location.href);
  url.search = [presentationQuery(), query].filter(Boolean).join("&");
  if (url.href !== location.href) history.replaceState(null, "", url);
}
