// The subset of Discord's Markdown that bot/chat.py describes, as DOM nodes.

import { element } from "./dom.js";
import { say } from "./words.js";

const FENCE = /^```\w*\n([^]*?)\n?```$\n?/m;
const INLINE = new RegExp(
  [
    /\\(?<escaped>[^\w\s]|_)/,
    /`(?<code>[^`]+)`/,
    /\*\*(?<strong>(?:\\.|[^\\])+?)\*\*(?!\*)/,
    /\*(?<em>(?![\s*])(?:\\.|\*\*|[^\\*])+?)\*(?!\*)/,
    /~~(?<s>(?:\\.|[^\\])+?)~~/,
    /<@(?<member>\d+)>/,
    /<#(?<channel>\d+)>/,
    /<t:(?<seconds>\d{1,12}):R>/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];
const relative = new Intl.RelativeTimeFormat(document.documentElement.lang, { numeric: "auto" });

/** `names` has the players and channels that mentions refer to, and the actions `visit` and `offer`. */
export function markdown(text, names) {
  return text
    .split(FENCE)
    .flatMap((part, index) => (index % 2 ? element("pre", { tabindex: 0 }, part) : blocks(part, names)));
}

function blocks(text, names) {
  const nodes = [];
  const within = (tag) => {
    if (nodes.at(-1)?.localName !== tag) nodes.push(element(tag));
    return nodes.at(-1);
  };
  for (const line of text ? text.replace(/\n$/, "").split("\n") : []) {
    const [, mark, rest] = line.match(/^(### |-# |> |- |)([^]*)/);
    const content = inline(rest, names);
    if (mark === "### ") nodes.push(element("h2", {}, ...content));
    else if (mark === "-# ") nodes.push(element("p", { class: "small" }, ...content));
    else if (mark === "> ") within("blockquote").append(...blocks(rest, names));
    else if (mark === "- ") within("ul").append(element("li", {}, ...content));
    else nodes.push(element("p", { class: !line && "gap" }, ...content));
  }
  return nodes;
}

function inline(text, names) {
  const nodes = [];
  let end = 0;
  for (const found of text.matchAll(INLINE)) {
    const [kind, value] = Object.entries(found.groups).find(([, group]) => group !== undefined);
    nodes.push(text.slice(end, found.index), span(kind, value, names));
    end = found.index + found[0].length;
  }
  return [...nodes, text.slice(end)];
}

function span(kind, value, names) {
  switch (kind) {
    case "escaped":
      return value;
    case "code":
      return /^\/[a-z]/.test(value) ? commandLink(names, value) : element("code", {}, value);
    case "member":
      return mention("@", names.players, value);
    case "channel":
      return channelLink(names, Number(value));
    case "seconds": {
      const moment = new Date(value * 1000);
      return element("time", { datetime: moment.toISOString(), title: moment.toLocaleString() }, fromNow(moment));
    }
    default:
      return element(kind, {}, ...inline(value, names));
  }
}

function mention(sign, known, id) {
  const name = known.find((each) => each.id === Number(id))?.name ?? say("unknown");
  return element("span", { class: "mention" }, sign, element("bdi", {}, name));
}

function channelLink(names, id) {
  const onclick = () => names.visit(id);
  return element("button", { type: "button", onclick }, mention("#", names.channels, id));
}

/** As on Discord, a tap puts the command in the box, and does not send it. */
function commandLink(names, line) {
  const onclick = () => names.offer(`${line} `);
  return element("button", { type: "button", class: "command", onclick }, element("code", {}, line));
}

function fromNow(moment) {
  const seconds = Math.round((moment - Date.now()) / 1000);
  const [unit, length] = UNITS.find(([, each]) => Math.abs(seconds) >= 2 * each) ?? ["second", 1];
  return relative.format(Math.round(seconds / length), unit);
}

export function refreshTimers() {
  for (const time of document.querySelectorAll("time")) {
    const text = fromNow(new Date(time.dateTime));
    if (time.textContent !== text) time.textContent = text;
  }
}
