// Sends clicks and keys to the server, which holds the game and the cards, and applies the updates that it returns.
import { enableAudio, playTones } from "./audio.js";
import { moveFocus, replaceTable } from "./table.js";

const POLL_INTERVAL_MS = 150;
const TAP_INTERVAL_MS = 200; // a command that is registering stickers needs this long to request the next one

const tabState = new URLSearchParams(location.search); // stored in the URL, so that a reload reveals no hidden hand
let currentUpdate = {};
let requestQueue = Promise.resolve();
let keyQueue = Promise.resolve();
let pendingCount = 0;
let repeatableButtonId = null;

const getElement = (id) => document.getElementById(id);
const isChecked = (toggle) => toggle.ariaChecked === "true";
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function drawScreen(base64Png) {
  const bytes = Uint8Array.from(atob(base64Png), (character) => character.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  // Integer upscaling, followed by the browser's smooth downscaling, keeps the panel's pixels equal in size.
  const canvas = getElement("screen");
  const scale = Math.ceil((canvas.clientWidth * devicePixelRatio) / image.width);
  [canvas.width, canvas.height] = [image.width * scale, image.height * scale];
  const context = canvas.getContext("2d");
  context.imageSmoothingEnabled = false;
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
}

async function applyUpdate(update) {
  const hasChanged = (field) => update[field] !== currentUpdate[field];
  if (hasChanged("screenImage")) await drawScreen(update.screenImage);
  if (hasChanged("tableHtml")) replaceTable(update.tableHtml);
  if (hasChanged("screenText")) getElement("screen-text").textContent = update.screenText;
  if (hasChanged("hint")) getElement("hint").textContent = update.hint;
  for (const { name, label, isRepeatable } of update.buttons) {
    getElement(name).ariaLabel = `${name}: ${label || "nothing"}`;
    getElement(name).toggleAttribute("data-repeatable", isRepeatable);
  }
  getElement("hint").classList.toggle("error", update.isError);
  getElement("power").ariaChecked = update.isPowered;
  getElement("led").classList.toggle("on", update.led.some(Boolean));
  getElement("led").style.setProperty("--led-colour", `rgb(${update.led})`);
  const newToneCount = update.toneCount - currentUpdate.toneCount;
  if (newToneCount > 0 && isChecked(getElement("sound"))) playTones(update.recentTones.slice(-newToneCount));
  currentUpdate = update;
}

function showError(message) {
  currentUpdate = {};
  getElement("hint").textContent = message;
}

// Requests are serialized, so that quick clicks keep their order.
function enqueueRequest(path, method = "GET") {
  requestQueue = requestQueue.then(async () => {
    const query = new URLSearchParams(tabState);
    if (currentUpdate.version) query.set("version", currentUpdate.version);
    try {
      const response = await fetch(`${path}?${query}`, { method });
      if (response.status === 200) await applyUpdate(await response.json());
      else if (!response.ok) showError(await response.text());
    } catch {
      showError("The simulator has stopped. Start it again with: proctor sim");
    }
  });
  return requestQueue;
}

async function markBusyDuring(promise) {
  getElement("table").ariaBusy = ++pendingCount > 0;
  await promise;
  getElement("table").ariaBusy = --pendingCount > 0;
}

// The argument is a button's dataset. An empty `pile` closes the pile viewer.
function updateTabState({ hide, pile, reveal }) {
  if (hide) tabState.has("hide", hide) ? tabState.delete("hide", hide) : tabState.append("hide", hide);
  if (pile !== undefined) {
    tabState.delete("reveal");
    pile ? tabState.set("pile", pile) : tabState.delete("pile");
  }
  if (reveal) tabState.append("reveal", reveal);
  history.replaceState(null, "", `?${tabState}`);
}

async function activateButton(button) {
  let command = button.dataset.command;
  if (button.id === "power") command = isChecked(button) ? "power/off" : "power/on";
  if (button.id === "sound") button.ariaChecked = !isChecked(button);
  if (button.id === "coin") button.textContent = Math.random() < 0.5 ? "Flip: heads" : "Flip: tails";
  if (button.id === "coin" || command?.startsWith("shuffle")) button.animate({ opacity: [0, 1] }, 400);
  updateTabState(button.dataset);
  requestQueue = requestQueue.then(() => delete currentUpdate.version); // the version does not cover tabState
  await markBusyDuring(command ? enqueueRequest(`/do/${command}`, "POST") : enqueueRequest("/view"));
}

async function tapEachCard() {
  for (const card of document.querySelectorAll('#pile-cards [data-command^="card/"]')) {
    if (!getElement("tap-each")) return; // the pile viewer was closed, or the device has stopped reading
    await activateButton(card);
    await sleep(TAP_INTERVAL_MS);
  }
}

// The first click of a double click changes what the second would mean, or which card lies under the pointer. So the
// second counts only on a button that was repeatable at the first click, and still is after the response to it.
async function repeatClick(buttonId) {
  await requestQueue;
  const button = getElement(buttonId);
  if (buttonId === repeatableButtonId && button?.hasAttribute("data-repeatable")) activateButton(button);
}

document.addEventListener("click", ({ target, detail: clickCount }) => {
  enableAudio();
  const button = target.closest("button");
  if (!button) return;
  if (clickCount > 1) return markBusyDuring(repeatClick(button.id));
  repeatableButtonId = button.hasAttribute("data-repeatable") ? button.id : null;
  if (button.id === "tap-each") tapEachCard();
  else activateButton(button);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key === "enter" && event.repeat) event.preventDefault(); // a held key would click the focused card again
  if (getElement("help").matches(":popover-open") && key !== "?") return;
  if (moveFocus(key)) event.preventDefault();
  else if (!event.repeat) {
    // Wait for the responses to earlier keys, since they determine which deck has the key D.
    const clickButton = () => document.querySelector(`[data-key="${CSS.escape(key)}"]`)?.click();
    keyQueue = keyQueue.then(() => requestQueue).then(clickButton);
    markBusyDuring(keyQueue);
  }
});

for (;;) {
  await enqueueRequest("/view");
  await sleep(POLL_INTERVAL_MS);
}
