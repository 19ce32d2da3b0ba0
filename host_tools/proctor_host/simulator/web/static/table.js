// Replaces the table's HTML while preserving the keyboard focus, animates moved cards, and fills the details panel.
const ARROW_DIRECTIONS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
const MIN_FOCUS_STEP_PX = 8;
const ROW_CHANGE_WEIGHT = 8; // left and right prefer a button in the same row

const table = document.getElementById("table");
const detailsPanel = document.getElementById("details-panel");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const getPileViewer = () => document.getElementById("pile-viewer");
const queryTopLayer = (selector) => [...(getPileViewer() ?? table).querySelectorAll(selector)];
const listCards = () => [...table.querySelectorAll(".side [id^=card-]")];

function getCentre(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

// `getDistance(x, y)` returns Infinity to exclude the button whose centre is (x, y).
function findNearestButton(getDistance) {
  return queryTopLayer("button")
    .map((button) => ({ button, distance: getDistance(...getCentre(button)) }))
    .filter(({ distance }) => distance < Infinity)
    .sort((first, second) => first.distance - second.distance)[0]?.button;
}

export function replaceTable(html) {
  const focused = table.contains(document.activeElement) ? document.activeElement : null;
  const [focusX, focusY] = getCentre(focused ?? table);
  const oldCentres = new Map(listCards().map((card) => [card.id, getCentre(card)]));
  const oldViewer = getPileViewer();
  const scrollTop = document.getElementById("pile-cards")?.scrollTop;

  table.innerHTML = html; // the server has escaped every card's text
  document.getElementById("pile-cards")?.scrollTo(0, scrollTop ?? 0);
  detailsPanel.querySelectorAll(".details").forEach(removeIfStale);

  if (focused) {
    const sameButton = queryTopLayer("button").find((button) => button.id === focused.id);
    const opener = oldViewer && !getPileViewer() && document.getElementById(oldViewer.dataset.opener);
    const successor = sameButton || opener || (!oldViewer && queryTopLayer("#pile-toolbar button")[0]);
    (successor || findNearestButton((x, y) => Math.hypot(x - focusX, y - focusY))).focus({ preventScroll: true });
  }
  if (!reducedMotion.matches && oldCentres.size) listCards().forEach((card) => animateMove(card, oldCentres));
}

// A card that is no longer face up must not stay readable in the details panel.
function removeIfStale(details) {
  if (!document.getElementById(details.dataset.sourceId)) details.remove();
}

function animateMove(card, oldCentres) {
  const [x, y] = getCentre(card);
  const [oldX, oldY] = oldCentres.get(card.id) ?? getCentre(card.closest(".side").querySelector("[id$=-deck]"));
  if (oldX !== x || oldY !== y) {
    card.animate({ translate: [`${oldX - x}px ${oldY - y}px`, "0 0"] }, { duration: 220, easing: "ease-out" });
  }
}

// Returns whether `key` is one that moves the focus.
export function moveFocus(key) {
  const focused = document.activeElement;
  const highlighted = queryTopLayer(".highlighted");
  if (key === "g") highlighted[(highlighted.indexOf(focused) + 1) % highlighted.length]?.focus();
  else if (!(key in ARROW_DIRECTIONS)) return false;
  else if (!table.contains(focused)) (highlighted[0] ?? queryTopLayer("button")[0]).focus();
  else {
    const [[focusX, focusY], [dx, dy]] = [getCentre(focused), ARROW_DIRECTIONS[key]];
    findNearestButton((x, y) => {
      const forward = (x - focusX) * dx + (y - focusY) * dy;
      const lateral = Math.abs((x - focusX) * dy + (y - focusY) * dx);
      return forward > MIN_FOCUS_STEP_PX ? forward + (dx ? ROW_CHANGE_WEIGHT : 1) * lateral : Infinity;
    })?.focus();
  }
  return true;
}

function showDetails({ target }) {
  const details = target.closest("button")?.querySelector(".details")?.cloneNode(true);
  if (!details) return;
  details.dataset.sourceId = details.id;
  details.removeAttribute("id");
  details.hidden = false;
  detailsPanel.replaceChildren(details);
}

table.addEventListener("pointerover", showDetails);
table.addEventListener("focusin", showDetails);
