// The command box: completion, earlier commands, and the attached file.

import { byId, element } from "./dom.js";
import { say } from "./words.js";

const MAX_EARLIER = 50;

const input = byId("line");
const picker = byId("file");
const attached = byId("attached");

export class Composer {
  #offers = [];
  #active = -1;
  #asked = 0; // counts requests for completion, so that a late answer is ignored
  #earlier = [];
  #recalled = -1;
  #file = null;

  /** `chat` has `maxFileBytes`, and the actions `command`, `complete` and `showError`. */
  constructor(chat) {
    this.chat = chat;
    byId("composer").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    input.addEventListener("input", () => {
      this.#recalled = -1;
      chat.showError("");
      this.#complete();
    });
    input.addEventListener("keydown", (event) => this.#onKey(event));
    input.addEventListener("paste", (event) => this.#onPaste(event));
    input.addEventListener("blur", () => this.#close());
    byId("completion").addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
    byId("attach").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      this.#attach(picker.files[0]);
      picker.value = "";
    });
    attached.addEventListener("click", () => {
      this.#hold(null);
      input.focus();
    });
    document.addEventListener(
      "dragover",
      (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
    );
    document.addEventListener("drop", (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      this.#attach(event.dataTransfer.files[0]);
    });
    document.addEventListener("paste", (event) => {
      if (!event.clipboardData.files.length || event.clipboardData.getData("text")) return;
      event.preventDefault();
      this.#attach(event.clipboardData.files[0]);
    });
    document.addEventListener("keydown", ({ key }) => {
      if (key === "/" && !document.querySelector("dialog[open]")) input.focus();
    });
  }

  async #send() {
    const [line, file] = [input.value, this.#file];
    if (!line.trim() && !file) return;
    if (line.trim()) this.#earlier = [line, ...this.#earlier.filter((other) => other !== line)].slice(0, MAX_EARLIER);
    this.#recalled = -1;
    input.value = "";
    this.#hold(null);
    this.#close();
    const { error } = await this.chat.command(line, file);
    if (!error || input.value) return;
    input.value = line;
    this.#hold(file);
  }

  #onKey(event) {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const isMidWord = /[^\s:]$/.test(input.value);
    if (event.key === "Escape") return this.#close();
    if (step && this.#offers.length) this.#highlight(this.#active < 0 ? Math.min(step, 0) : this.#active + step);
    else if (step) this.#recall(-step);
    else if (event.key === "Enter" && this.#active >= 0) this.#take(this.#offers[this.#active]);
    else if (event.key === "Tab" && !event.shiftKey && this.#offers.length && (this.#active >= 0 || isMidWord)) {
      this.#take(this.#offers[Math.max(this.#active, 0)]);
    } else return;
    event.preventDefault();
  }

  /** A one-line box would run a pasted puzzle's rows together. */
  #onPaste(event) {
    const rows = event.clipboardData
      .getData("text")
      .replace(/[\r\n]+$/, "")
      .split(/\r\n?|\n/);
    if (rows.length < 2) return;
    event.preventDefault();
    input.setRangeText(rows.join(" / "), input.selectionStart, input.selectionEnd, "end");
    this.#close();
  }

  #recall(step) {
    if (input.value && this.#recalled < 0) return;
    this.#recalled = Math.max(-1, Math.min(this.#recalled + step, this.#earlier.length - 1));
    input.value = this.#earlier[this.#recalled] ?? "";
  }

  async #complete() {
    const asked = ++this.#asked;
    // The offers on show are for an older line, and taking one would undo what was typed since.
    this.#offers = [];
    this.#active = -1;
    const isAtEnd = input.selectionEnd === input.value.length;
    const completion = isAtEnd ? await this.chat.complete(input.value) : {};
    if (asked === this.#asked) this.#show(completion);
  }

  #close() {
    this.#asked++;
    this.#show({});
  }

  #show({ help = "", offers = [] }) {
    this.#offers = offers;
    this.#active = -1;
    const item = (offer, index) =>
      element(
        "li",
        { id: `offer-${index}`, role: "option", onclick: () => this.#take(offer) },
        element("b", {}, offer.label),
        element("span", {}, offer.detail),
      );
    byId("offers").replaceChildren(...offers.map(item));
    byId("completion-help").textContent = help;
    byId("completion").hidden = !help && !offers.length;
    input.setAttribute("aria-expanded", offers.length > 0);
    input.removeAttribute("aria-activedescendant");
  }

  #highlight(index) {
    const items = [...byId("offers").children];
    this.#active = (index + items.length) % items.length;
    items.forEach((item, each) => item.setAttribute("aria-selected", each === this.#active));
    input.setAttribute("aria-activedescendant", items[this.#active].id);
    items[this.#active].scrollIntoView({ block: "nearest" });
  }

  #take(offer) {
    this.type(offer.line);
    if (offer.wants_file) picker.click();
  }

  type(line) {
    input.value = line;
    input.focus();
    input.setSelectionRange(line.length, line.length);
    input.scrollLeft = input.scrollWidth;
    this.#complete();
  }

  async #attach(file) {
    if (!file) return;
    this.#hold(null);
    if (file.size > this.chat.maxFileBytes) return this.chat.showError(say("tooLarge"));
    try {
      this.#hold({ name: file.name, data: await base64Of(file) });
    } catch {
      return this.chat.showError(say("unreadable"));
    }
    this.chat.showError("");
    // A picture by itself can only be asking for help; another file may be for any command.
    if (file.type.startsWith("image/") && !input.value.trim()) return this.#send();
    this.type(input.value);
  }

  #hold(file) {
    this.#file = file;
    attached.hidden = !file;
    attached.replaceChildren(element("bdi", {}, file?.name), element("span", { class: "link" }, say("remove")));
  }
}

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
