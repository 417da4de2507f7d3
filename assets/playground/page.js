// Who is playing and where, and the wiring between the server and the parts of the page.

import { Composer } from "./composer.js";
import { openForm } from "./dialogs.js";
import { byId, element, emoji } from "./dom.js";
import { refreshTimers } from "./markdown.js";
import { Posts } from "./posts.js";
import { OFFLINE, ask, listen } from "./server.js";
import { WORDS, say } from "./words.js";

const YEAR = 365 * 24 * 60 * 60;
const SIGNS = { channel: "#", thread: "↳", chat: "👥" };

class Chat {
  #posts = new Map(); // of every channel, oldest first
  #view = new Posts(this);
  #composer = new Composer(this);
  #stopListening = () => {};
  #unanswered = 0; // requests whose messages have not all come
  #lastTaps = new Map(); // by post, the tap that its next one waits for
  #calledAway = new Map(); // a post's id, and the players it pinged who have not looked since

  constructor({ players, channels, maxFileBytes, language, languages }) {
    Object.assign(this, { players, channels, maxFileBytes, language });
    // Each tab keeps its own player, so two windows side by side make a game for two.
    const remembered = (name, all) => (all.find(({ id }) => String(id) === sessionStorage.getItem(name)) ?? all[0]).id;
    this.player = remembered("player", players);
    this.channel = remembered("channel", channels);
    this.#offerLanguages(languages);
    byId("players").append(...players.map((player) => this.#playerSwitch(player)));
    byId("channel-menu").addEventListener("change", ({ target }) => this.visit(Number(target.value)));
    byId("play").addEventListener("click", ({ detail }) => detail < 2 && this.command("/play"));
    this.#playAs(this.player);
  }

  command(line, file = null) {
    return this.#play("command", { player: this.player, channel: this.channel, line, file });
  }

  click(post, control, values) {
    const body = { player: this.player, channel: this.channel, post, control, values };
    // Requests sent together could overtake each other, and a quick thumb's taps must count in order.
    const tap = this.#play("click", body, this.#lastTaps.get(post));
    this.#lastTaps.set(post, tap);
    return tap;
  }

  /** Puts a command in the box, ready to be sent. */
  offer(line) {
    this.#composer.type(line);
  }

  dismiss(post) {
    return this.#request("dismiss", { player: this.player, post });
  }

  complete(line) {
    return ask("complete", { player: this.player, channel: this.channel, line });
  }

  showError(text) {
    byId("error").textContent = text;
  }

  async #request(route, body) {
    this.showError("");
    const answer = await ask(route, body);
    if (answer.error) this.showError(answer.error);
    return answer;
  }

  /** The messages come by the other connection, which also says when the request has been answered. */
  async #play(route, body, earlier) {
    this.#await(this.#unanswered + 1);
    await earlier;
    const answer = await this.#request(route, body);
    if (answer.error) this.#await(this.#unanswered - 1);
    if (answer.form && body.player === this.player) {
      const { player, channel, post } = body;
      const send = (values) => this.#play("click", { player, channel, post, control: answer.form.id, values });
      openForm(answer.form, send);
      this.#view.uncover(post, byId("form-dialog"));
    }
    return answer;
  }

  #await(requests) {
    this.#unanswered = Math.max(0, requests);
    byId("posts").ariaBusy = requests > 0;
  }

  #offerLanguages(languages) {
    const option = ([value, lang, name]) => element("option", { value, lang, selected: value === this.language }, name);
    byId("language").append(...languages.map(option));
    byId("language").addEventListener("change", async ({ target }) => {
      // Before the request, whose effect is to load the page again.
      document.cookie = `tekateki-locale=${target.selectedOptions[0].lang}; max-age=${YEAR}; samesite=strict`;
      await this.#request("language", { player: this.player, language: target.value });
    });
  }

  #showChannels(channels) {
    this.channels = channels;
    if (!channels.some(({ id }) => id === this.channel)) this.channel = channels[0].id;
    const legend = byId("channels").querySelector("legend");
    byId("channels").replaceChildren(legend, ...channels.map((channel) => this.#channelSwitch(channel)));
    byId("channels").querySelector("label:has(:checked)").scrollIntoView({ block: "nearest" });
    const option = ({ id, name, kind }) =>
      element("option", { value: id, selected: id === this.channel }, `${SIGNS[kind]} ${name}`);
    byId("channel-menu").replaceChildren(...channels.map(option));
  }

  /** For a link to a channel or thread. */
  visit(channel) {
    this.#enter(channel);
    this.#showChannels(this.channels);
  }

  #channelSwitch({ id, name, kind }) {
    const sign = element("span", { class: "hash", "aria-hidden": "true" }, SIGNS[kind]);
    const note = kind === "chat" && element("small", {}, " ", say("groupChat"));
    const words = element("span", {}, element("bdi", {}, name), note);
    return this.#switch("channel", id, () => this.#enter(id), sign, words);
  }

  #playerSwitch({ id, name, emoji: face, manages_server: manages }) {
    const words = element(
      "span",
      { class: "name" },
      element("bdi", {}, name),
      manages && element("small", {}, " ", say("admin")),
    );
    const bell = element("span", {
      id: `called-${id}`,
      class: "called",
      role: "img",
      "aria-label": say("pinged"),
      hidden: true,
    });
    const label = this.#switch("player", id, () => this.#playAs(id), emoji(face), words, bell);
    label.title = say("playAs", { name });
    return label;
  }

  #switch(name, id, onchange, ...content) {
    return element(
      "label",
      {},
      element("input", { type: "radio", name, checked: this[name] === id, onchange }),
      ...content,
    );
  }

  #playAs(player) {
    this.#stopListening();
    this.#await(1);
    this.player = player;
    sessionStorage.setItem("player", player);
    const { name } = this.players.find(({ id }) => id === player);
    history.replaceState(null, "", `?player=${player}`); // the page is worded for the player in its address
    for (const pinged of this.#calledAway.values()) pinged.delete(player);
    this.#showPings();
    this.#posts.clear();
    this.#view.showOnly([]);
    this.showError("");
    byId("announcer").replaceChildren();
    byId("line").placeholder = say("prompt", { name });
    this.#stopListening = listen(player, (event) => this.#hear(event));
  }

  #enter(channel) {
    this.channel = channel;
    sessionStorage.setItem("channel", channel);
    byId("channel-menu").value = channel;
    this.#view.showOnly(this.#postsHere());
  }

  #postsHere() {
    return [...this.#posts.values()].filter((post) => post.channel === this.channel);
  }

  #hear(event) {
    if (event.language && event.language !== this.language) {
      this.#stopListening();
      return location.reload();
    }
    switch (event.kind) {
      case "history":
        this.#posts = new Map(event.posts.map((post) => [post.id, post]));
        if (byId("error").textContent === OFFLINE) this.showError("");
        this.#await(0);
        this.#showChannels(event.channels);
        return this.#enter(this.channel);
      case "channels":
        return this.#showChannels(event.channels);
      case "put":
        return this.#put(event.post);
      case "remove":
        this.#posts.delete(event.id);
        this.#view.remove(event.id);
        this.#lastTaps.delete(event.id);
        this.#calledAway.delete(event.id);
        return this.#showPings();
      case "answered":
        this.#await(this.#unanswered - 1); // and falls through
      case "thinking":
        return showStatus(event.thinking ? (event.progress ?? say("thinking")) : "");
      case "offline":
        return showStatus(say("reconnecting"));
    }
  }

  #put(post) {
    if (!this.#posts.has(post.id)) {
      this.#calledAway.set(post.id, new Set(post.pings.filter((player) => player !== this.player)));
      this.#showPings();
    }
    this.#posts.set(post.id, post);
    if (post.channel === this.channel) this.#view.put(post);
  }

  #showPings() {
    const calls = [...this.#calledAway.values()];
    for (const { id } of this.players) byId(`called-${id}`).hidden = !calls.some((pinged) => pinged.has(id));
  }
}

function showStatus(text) {
  if (byId("status").textContent !== text) byId("status").textContent = text;
}

const setup = await ask("setup");
Object.assign(WORDS, setup.words);
if (setup.error) byId("error").textContent = setup.error;
else new Chat(setup);
setInterval(refreshTimers, 500);
