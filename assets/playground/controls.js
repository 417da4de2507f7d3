// A message's rows of buttons and menus. `use(control, values)` sends a click and resolves when it is answered.

import { element, emoji } from "./dom.js";
import { say } from "./words.js";

// A second tap within this time and distance of the first was made without looking.
const STRAY_MS = 400;
const STRAY_PIXELS = 24;

const isPadKey = (id) => id.startsWith("1:pad:");
/** These may be tapped as quickly, and as often, as a thumb likes. */
const isRepeatable = (id) => isPadKey(id) || id.startsWith("1:pad.undo:");

let lastTap = null;

/** Swallows the second half of a double tap, which would land on whatever had just taken the button's place. */
export function ignoreStrayTap(event) {
  if (!event.detail) return; // from the keyboard
  const button = event.target.closest(".controls :is(button, summary)");
  const tap = {
    at: performance.now(),
    x: event.clientX,
    y: event.clientY,
    label: button?.textContent,
    repeats: button?.classList.contains("repeats"),
    isInGrid: button?.matches(".keys:not(:last-child) .repeats"), // one key may lead to the next, in the same place
  };
  if (lastTap && isStray(lastTap, tap)) {
    event.preventDefault();
    event.stopPropagation();
  } else lastTap = button && tap;
}

function isStray(first, second) {
  if (second.at - first.at > STRAY_MS || Math.hypot(second.x - first.x, second.y - first.y) > STRAY_PIXELS) return false;
  return !(first.repeats && first.label === second.label) && !(first.isInGrid && second.isInGrid);
}

// Each list with ticks that have not been sent, and how to send them.
const unapplied = new WeakMap();

/** As on Discord, leaving a list for a button sends what was ticked. */
function applyTicks(controls) {
  for (const list of controls.querySelectorAll(".menu > div")) unapplied.get(list)?.();
}

export function controlRow(row, use) {
  return row.menu ? menu(row.menu, use) : buttons(row.buttons, use);
}

function buttons(row, use) {
  const isOfKeys = row.some(({ id }) => isPadKey(id));
  return element("div", { class: isOfKeys ? "row keys" : "row" }, ...row.map((each) => button(each, use)));
}

function button({ id, label, style, emoji: character, disabled }, use) {
  const onclick = ({ currentTarget }) => {
    applyTicks(currentTarget.closest(".controls"));
    if (isRepeatable(id)) use(id, []);
    else whileBusy(currentTarget, () => use(id, []));
  };
  const classes = `button ${style} ${isRepeatable(id) ? "repeats" : ""}`;
  const attributes = { type: "button", class: classes, disabled, onclick, "aria-label": !label && character };
  return element("button", attributes, emoji(character), label);
}

async function whileBusy(control, work) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  await work();
  control.removeAttribute("aria-busy");
}

// Not a <select>: on some systems its arrow keys choose at once, which here would make a move.
function menu({ id, placeholder, options, least, most }, use) {
  const chosen = options.filter((option) => option.selected).map((option) => option.label);
  // As on Discord, a single choice takes the placeholder's place.
  const shown = chosen.length && most === 1 ? chosen : [placeholder, chosen.length && `: ${chosen.join(", ")}`];
  const summary = element("summary", {}, element("span", {}, ...shown));
  const details = element("details", { class: "menu" }, summary);
  const close = () => {
    details.open = false;
    summary.focus({ preventScroll: true });
  };
  const choose = (values) => {
    close();
    unapplied.delete(details.lastChild);
    return whileBusy(summary, () => use(id, values));
  };
  details.append(most > 1 || least === 0 ? checklist(options, least, most, choose) : picklist(options, choose));
  details.addEventListener("toggle", () => details.open && details.scrollIntoView({ block: "nearest" }));
  details.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") close();
    if (!step || !details.open) return;
    event.preventDefault();
    const stops = [summary, ...details.querySelectorAll("input, button:enabled")];
    stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
  });
  return details;
}

function wording({ emoji: character, label, description }) {
  return [emoji(character), element("span", {}, label, description && element("small", {}, description))];
}

function picklist(options, choose) {
  const item = (option) => {
    const onclick = () => choose([option.value]);
    const attributes = { type: "button", class: "option", "aria-current": option.selected && "true", onclick };
    return element("button", attributes, ...wording(option));
  };
  return element("div", { class: "options" }, ...options.map(item));
}

function checklist(options, least, most, choose) {
  const boxes = options.map(({ value, selected }) => element("input", { type: "checkbox", value, checked: selected }));
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const apply = element(
    "button",
    { type: "button", class: "button primary", onclick: () => choose(ticked()) },
    say("apply"),
  );
  const check = () => (apply.disabled = ticked().length < least || ticked().length > most);
  check();
  const onchange = ({ currentTarget }) => {
    check();
    unapplied.set(currentTarget, () => !apply.disabled && choose(ticked()));
  };
  const range = least === most ? say("chooseExactly", { number: least }) : say("chooseBetween", { least, most });
  const rule = least === 0 && most >= options.length ? say("chooseAny") : range;
  const items = options.map((option, index) => element("label", { class: "option" }, boxes[index], ...wording(option)));
  return element(
    "div",
    { onchange },
    element("div", { class: "options" }, ...items),
    element("div", { class: "actions" }, element("small", {}, rule), apply),
  );
}
