"use strict";
const getElement = (id) => document.getElementById(id);
const { steps, boards, cards, names } = JSON.parse(getElement("data").textContent);
const logRows = [...document.querySelectorAll(".step")];
const CHART_LEFT = 22, CHART_RIGHT = 372, CHART_TOP = 8, CHART_BOTTOM = 138;
const WINNING_REWARDS = 10;
let currentIndex = 0;

// Strings become text nodes, so text from a record or a card file is never parsed as markup.
function createElement(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

function addCardDetails(element, cardId) {
  const card = cards[cardId];
  if (card) {
    element.title = `${cardId} ${card.symbols.join("/")} ${card.kind}\n${card.text}`.trim();
    if (card.symbols.length) element.style.setProperty("--symbol", `var(--${card.symbols[0]})`);
  }
  return element;
}

function renderCard(instance, previousInstances) {
  const card = cards[instance.id];
  const isUnchanged = previousInstances.some((previous) =>
    ["id", "power", "injured", "coins"].every((key) => previous[key] === instance[key]));
  const element = createElement("div", `card${instance.injured ? " injured" : ""}${isUnchanged ? "" : " changed"}`,
    createElement("b", "", card.name),
    createElement("small", "", `${instance.id} ${card.symbols.join("/")}`),
    instance.coins && createElement("small", "", `coins: ${instance.coins}`),
    createElement("span", "power", instance.power || card.kind, instance.injured && createElement("em", "", " injured")));
  return addCardDetails(element, instance.id);
}

function renderZone(label, cardIds, previousIds, isHidden) {
  const unmatchedIds = [...previousIds];
  const chips = cardIds.map((cardId) => {
    const previousIndex = unmatchedIds.indexOf(cardId);
    if (previousIndex >= 0) unmatchedIds.splice(previousIndex, 1);
    if (isHidden) return createElement("span", "chip", "·");
    const chip = createElement("span", previousIndex < 0 ? "chip changed" : "chip", cards[cardId]?.name ?? "not scanned");
    return addCardDetails(chip, cardId);
  });
  return createElement("div", "pile",
    createElement("span", "muted", `${label} ${cardIds.length}`), createElement("div", "", ...chips));
}

function renderPlayer(player, previous, seat, isActive) {
  const rewardPips = Array.from({ length: WINNING_REWARDS }, (_, index) =>
    createElement("i", index < player.rewards ? "won" : ""));
  const teams = player.teams.map((team) => {
    const lane = team[0].lane;
    return createElement("div", `team${lane ? " in-battle" : team[1] ? " joined" : ""}`,
      lane && createElement("small", "", `${isActive ? "Attack" : "Blocks"} ${lane}`),
      ...team.map((instance) => renderCard(instance, previous.teams.flat())));
  });
  return createElement("div", "player",
    createElement("div", "player-header",
      createElement("h3", "", `P${seat + 1} ${names[seat]}`),
      isActive && createElement("span", "active", "their turn"),
      createElement("span", "muted", `marker ${player.marker} · deck ${player.deck}`),
      createElement("span", "pips", createElement("b", "", `rewards ${player.rewards}`), ...rewardPips)),
    createElement("div", "village", ...(teams.length ? teams : [createElement("span", "muted", "Nothing in the Village")])),
    player.chain.length && renderZone("Chain", player.chain, previous.chain),
    renderZone("Hand", player.hand, previous.hand, !getElement("hands").checked),
    renderZone("Chakra", player.chakra, previous.chakra),
    renderZone("Discard", player.discard, previous.discard),
    player.removed.length && renderZone("Removed", player.removed, previous.removed));
}

function showStep(index) {
  logRows[currentIndex].removeAttribute("aria-current");
  currentIndex = Math.max(0, Math.min(steps.length - 1, index));
  const step = steps[currentIndex], row = logRows[currentIndex];
  const board = boards[step.board_index], previousBoard = boards[steps[Math.max(0, currentIndex - 1)].board_index];
  const labels = [step.turn ? `Turn ${step.turn}` : "Opening", `line ${step.line_number}`, step.timestamp,
    step.kind === "manual" && "◆ manual step", step.kind === "ruling" && "ruling", step.is_undone && "later undone"];
  getElement("current-step").className = step.kind;
  getElement("current-step").replaceChildren(
    createElement("p", "muted", labels.filter(Boolean).join(" · "),
      getElement("hands").checked && createElement("code", "", step.notation)),
    createElement("h2", "", step.summary),
    createElement("p", "", step.details.join(" · ")));
  getElement("board").replaceChildren(...board.players.map((player, seat) =>
    renderPlayer(player, previousBoard.players[seat] ?? player, seat, seat === board.active_seat)));
  getElement("previous-step").disabled = getElement("previous-turn").disabled = currentIndex === 0;
  getElement("next-step").disabled = getElement("next-turn").disabled = currentIndex === steps.length - 1;
  getElement("cursor").setAttribute("transform", `translate(${toChartX(currentIndex)})`);
  row.setAttribute("aria-current", "step");
  const log = getElement("log"), rowOffset = row.offsetTop - log.scrollTop;
  if (rowOffset < 0 || rowOffset > log.clientHeight - 50) log.scrollTop = row.offsetTop - log.clientHeight / 3;
}

const toChartX = (index) => CHART_LEFT + (CHART_RIGHT - CHART_LEFT) * index / Math.max(1, steps.length - 1);
const findStepIndexes = (predicate) => steps.flatMap((step, index) => (predicate(step, index) ? [index] : []));
const turnStartIndexes = findStepIndexes((step, index) => index === 0 || step.turn !== steps[index - 1].turn);
const manualStepIndexes = findStepIndexes((step) => step.kind === "manual");

function appendChartElement(tag, attributes, text = "") {
  const element = document.createElementNS(getElement("chart").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  getElement("chart").append(element);
}

function drawChart() {
  const rewardsBySeat = [0, 1].map((seat) => steps.map((step) => boards[step.board_index].players[seat]?.rewards ?? 0));
  const maxRewards = rewardsBySeat.flat().reduce((maximum, count) => Math.max(maximum, count), WINNING_REWARDS);
  const toChartY = (count) => CHART_BOTTOM - (CHART_BOTTOM - CHART_TOP) * count / maxRewards;
  for (const count of [0, Math.round(maxRewards / 2), maxRewards]) {
    const y = toChartY(count);
    appendChartElement("line", { class: "grid", x1: CHART_LEFT, x2: CHART_RIGHT, y1: y, y2: y });
    appendChartElement("text", { x: CHART_LEFT - 5, y: y + 3, "text-anchor": "end" }, count);
  }
  let minLabelX = CHART_LEFT + 12;
  appendChartElement("text", { x: 0, y: 165 }, "turn");
  for (const index of turnStartIndexes) {
    if (!steps[index].turn || toChartX(index) < minLabelX) continue;
    appendChartElement("text", { x: toChartX(index), y: 165, "text-anchor": "middle" }, steps[index].turn);
    minLabelX = toChartX(index) + 22;
  }
  rewardsBySeat.forEach((counts, seat) => {
    const segments = counts.map((count, index) =>
      (index && count !== counts[index - 1] ? `H${toChartX(index)}V${toChartY(count)}` : ""));
    const pathData = `M${CHART_LEFT} ${toChartY(counts[0])}${segments.join("")}H${CHART_RIGHT}`;
    appendChartElement("path", { class: `p${seat + 1}`, d: pathData });
  });
  for (const index of manualStepIndexes) {
    appendChartElement("text", { class: "mark", x: toChartX(index), y: 152, "text-anchor": "middle" }, "◆");
  }
  appendChartElement("line", { id: "cursor", y1: CHART_TOP - 4, y2: CHART_BOTTOM + 4 });
}

// Each function returns the index of the step to show.
const targetsByButton = {
  "previous-step": () => currentIndex - 1,
  "next-step": () => currentIndex + 1,
  "previous-turn": () => turnStartIndexes.findLast((index) => index < currentIndex) ?? 0,
  "next-turn": () => turnStartIndexes.find((index) => index > currentIndex) ?? steps.length,
  "next-manual": () => manualStepIndexes.find((index) => index > currentIndex) ?? manualStepIndexes[0] ?? currentIndex,
};
const targetsByKey = {
  ArrowLeft: targetsByButton["previous-step"],
  ArrowRight: targetsByButton["next-step"],
  ArrowUp: targetsByButton["previous-turn"],
  ArrowDown: targetsByButton["next-turn"],
  m: targetsByButton["next-manual"],
  Home: () => 0,
  End: () => steps.length,
};
for (const [id, getTarget] of Object.entries(targetsByButton)) getElement(id).onclick = () => showStep(getTarget());
logRows.forEach((row, index) => { row.onclick = () => showStep(index); });
getElement("hands").onchange = () => showStep(currentIndex);
getElement("chart").onclick = (event) => {
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(getElement("chart").getScreenCTM().inverse());
  showStep(Math.round((point.x - CHART_LEFT) / (CHART_RIGHT - CHART_LEFT) * (steps.length - 1)));
};
document.onkeydown = (event) => {
  if (targetsByKey[event.key] && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    showStep(targetsByKey[event.key]());
  }
};
drawChart();
showStep(0);
