// The messages on show. An edit replaces only the parts that changed, so focus and open menus survive it.

import { controlRow, ignoreStrayTap } from "./controls.js";
import { enlarge } from "./dialogs.js";
import { byId, element, emoji } from "./dom.js";
import { markdown } from "./markdown.js";
import { parts, say } from "./words.js";

const NEAR_THE_FOOT = 40;
const MAX_ANNOUNCEMENTS = 6;

const list = byId("posts");
const scroller = byId("scroller");
const newer = byId("newer");
const builtFrom = new WeakMap();

export class Posts {
  #articles = new Map();
  #held = null; // the message under the player's thumb: the last that they tapped, or their newest with buttons

  /** `chat` has the players and channels, the present player, and the actions `click` and `dismiss`. */
  constructor(chat) {
    this.chat = chat;
    scroller.addEventListener("click", ignoreStrayTap, { capture: true });
    scroller.addEventListener("scroll", () => (newer.hidden ||= isAtFoot()));
    newer.addEventListener("click", () => this.#reveal(list.lastChild));
  }

  showOnly(posts) {
    this.#articles.clear();
    list.replaceChildren();
    for (const post of posts) this.#fill(this.#add(post), post);
    if (posts.length) this.#reveal(list.lastChild);
  }

  put(post) {
    const isNew = !this.#articles.has(post.id);
    const restore = this.#notePlace();
    const article = this.#articles.get(post.id) ?? this.#add(post);
    const before = linesOf(article);
    const focused = article.contains(document.activeElement) && document.activeElement;
    this.#fill(article, post);
    if (focused && !focused.isConnected) refocus(article, focused.textContent);
    if (isNew && (post.private || post.asker === this.chat.player)) this.#reveal(article);
    else {
      restore();
      if (isNew) newer.hidden = isAtFoot();
    }
    announce([...linesOf(article)].filter(([line]) => !before.has(line)).map(([, spoken]) => spoken));
  }

  remove(id) {
    const article = this.#articles.get(id);
    if (!article) return;
    if (article.contains(document.activeElement)) {
      (article.nextElementSibling ?? article.previousElementSibling)?.focus({ preventScroll: true });
    }
    if (article === this.#held) this.#held = null;
    const restore = this.#notePlace();
    article.remove();
    this.#articles.delete(id);
    restore();
    newer.hidden ||= isAtFoot();
  }

  /** If it is too tall to fit, a game is shown by its buttons, and prose by its first line. */
  #reveal(article) {
    list.style.margin = "";
    article.scrollIntoView({ block: article.matches(".pictured") ? "end" : "nearest" });
    this.#held = article.matches(".private:has(.row)") ? article : null;
    newer.hidden = true;
  }

  /** Gives a function to call after a change, which keeps the held message's keys in place, or else follows the foot. */
  #notePlace() {
    const held = this.#held;
    if (held && isInSight(held)) {
      const { bottom } = held.getBoundingClientRect();
      return () => keepFootAt(held, bottom);
    }
    if (!isAtFoot()) return () => {};
    return () => {
      list.style.margin = "";
      scroller.scrollTop = scroller.scrollHeight;
    };
  }

  /** Scrolls a message's picture out from under the form that asks about it. */
  uncover(id, cover) {
    const picture = this.#articles.get(id)?.querySelector(".picture img")?.getBoundingClientRect();
    const { top, left } = cover.getBoundingClientRect();
    if (picture && picture.right > left) scroller.scrollTop += Math.max(0, picture.bottom - top + 4);
  }

  #add({ id, cause, pinned, private: isPrivate }) {
    const who = cause && this.chat.players.find((player) => player.id === cause.player);
    const used = who && { name: element("bdi", {}, who.name), command: element("bdi", {}, cause.line) };
    const dismiss = { type: "button", class: "link", onclick: () => this.chat.dismiss(id) };
    const byline = element(
      "div",
      { class: "byline" },
      element("img", { src: "icon.svg", alt: "", width: 22, height: 22 }),
      element("b", {}, "Tekateki"),
      used && element("span", { class: "cause" }, ...parts("used", used)),
      pinned && element("span", { class: "only-you" }, emoji("📌"), say("pinned")),
      isPrivate && element("span", { class: "only-you" }, say("onlyYou"), element("button", dismiss, say("dismiss"))),
    );
    const sections = ["text", "picture", "controls"].map((name) => element("div", { class: name }));
    const article = element("article", { tabindex: -1, class: isPrivate ? "private" : pinned && "pinned" }, byline, ...sections);
    this.#articles.set(id, article);
    list.append(article);
    return article;
  }

  #fill(article, post) {
    const [, text, picture, controls] = article.children;
    const use = (control, values) => {
      this.#held = article;
      return this.chat.click(post.id, control, values);
    };
    article.classList.toggle("pinged", post.pings.includes(this.chat.player));
    article.classList.toggle("pictured", Boolean(post.picture));
    article.classList.toggle("banner", post.picture?.width > 2.2 * post.picture?.height);
    article.classList.toggle("games", post.rows[0]?.buttons?.at(-1).id === "1:uno.friends:0");
    mirror(text, [post.text], (source) => element("div", {}, ...markdown(source, this.chat)));
    const rows = post.document ? [{ file: post.document }, ...post.rows] : post.rows;
    mirror(controls, rows, (row) => (row.file ? download(row.file) : controlRow(row, use)));
    showPicture(picture, post.picture);
    article.style.setProperty("--without-picture", `${article.offsetHeight - picture.offsetHeight}px`);
  }
}

function isAtFoot() {
  return list.getBoundingClientRect().bottom - scroller.getBoundingClientRect().bottom < NEAR_THE_FOOT;
}

function isInSight(article) {
  const [box, view] = [article.getBoundingClientRect(), scroller.getBoundingClientRect()];
  return box.bottom > view.top + NEAR_THE_FOOT && box.top < view.bottom - NEAR_THE_FOOT;
}

/** Scrolls, and where there is nothing to scroll to, makes room beyond the messages. */
function keepFootAt(article, height) {
  const excess = () => article.getBoundingClientRect().bottom - height;
  list.style.margin = "0 auto 100dvh";
  scroller.scrollTop += excess();
  list.style.marginTop = `${Math.max(0, -excess())}px`;
  const room = scroller.getBoundingClientRect().bottom - list.getBoundingClientRect().bottom;
  list.style.marginBottom = `${Math.max(0, room)}px`;
}

/** Makes the parent's children stand for the items, building only those that differ. */
function mirror(parent, items, build) {
  while (parent.children.length > items.length) parent.lastChild.remove();
  items.forEach((item, index) => {
    const [old, source] = [parent.children[index], JSON.stringify(item)];
    if (old && builtFrom.get(old) === source) return;
    const node = build(item);
    builtFrom.set(node, source);
    if (old) old.replaceWith(node);
    else parent.append(node);
  });
}

function download([name, data]) {
  const attributes = { class: "button download", download: name, href: `data:application/octet-stream;base64,${data}` };
  return element("a", attributes, emoji("📄"), element("bdi", {}, name));
}

function showPicture(frame, picture) {
  if (!picture) return frame.replaceChildren();
  const { png, alt, width, height, least } = picture;
  const image = frame.querySelector("img") ?? element("img");
  Object.assign(image, { src: `data:image/png;base64,${png}`, alt, width, height });
  image.style.setProperty("--shape", width / height);
  image.style.setProperty("--least", `${least}px`);
  if (image.isConnected) return;
  frame.append(element("button", { type: "button", title: say("enlarge"), onclick: () => enlarge(image) }, image));
}

/** Never falls back on a neighbouring button, which a second press of Enter would then use unseen. */
function refocus(article, label) {
  const controls = article.querySelector(".controls");
  const twin = [...controls.querySelectorAll(".row button:enabled, summary")].find((c) => c.textContent === label);
  controls.tabIndex = -1;
  (twin ?? (controls.children.length ? controls : article)).focus({ preventScroll: true });
}

/** Each line and the picture's description as they are spoken, keyed so that a running timer is no change. */
function linesOf(article) {
  const lines = new Map();
  for (const node of article.querySelectorAll(".text :is(p, h2, li), .picture img")) {
    const spoken = node.alt ?? node.textContent;
    lines.set(spoken.replace(node.querySelector("time")?.textContent ?? "", ""), spoken);
  }
  return lines;
}

function announce(lines) {
  const announcer = byId("announcer");
  if (lines.length) announcer.append(element("p", {}, lines.join("\n")));
  if (announcer.children.length > MAX_ANNOUNCEMENTS) announcer.firstChild.remove();
}
