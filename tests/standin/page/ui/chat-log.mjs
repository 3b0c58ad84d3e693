// foundry-vtt-types client/applications/sidebar/tabs/chat
import { Roll } from "../core/dice.mjs";
import { Hooks } from "../core/hooks.mjs";
import { classes, game, switches, ui, v14 } from "../core/state.mjs";
import { escapeHTML } from "../core/utils.mjs";
import { SidebarTab } from "./sidebar.mjs";

const NOTIFICATION_MS = 5000;

export class ChatLog extends SidebarTab {
  static DEFAULT_OPTIONS = { id: "chat" };
  static CHAT_COMMANDS = v14 ? {} : undefined;

  #drawing = Promise.resolve();

  async _renderHTML() {
    if (this.element.childElementCount) return {};
    return {
      log: `<ol class="chat-log ${switches.chat_always_light ? "themed theme-light" : "themed theme-dark"}"></ol>`,
      input: '<textarea id="chat-message" aria-label="Chat" placeholder="Enter message"></textarea>',
    };
  }

  async _onFirstRender() {
    this.element.querySelector("textarea").addEventListener("keydown", (event) => this.#onKey(event));
    for (const action of ["create", "update", "delete"])
      Hooks.on(`${action}ChatMessage`, (message) => this.updateMessage(message));
    Hooks.on("createChatMessage", (message) => this.#notify(message));
    await Promise.all(game.messages.map((message) => this.updateMessage(message)));
  }

  /** While the chat is out of sight, a new message is drawn a second time, briefly (foundryvtt issue 13673). */
  async #notify(message) {
    if (!message.visible || (ui.sidebar.expanded && this.active)) return;
    const html = await message.renderHTML();
    const notices = document.querySelector(".passing-notices");
    if (!switches.notices_named) notices.removeAttribute("id");
    notices.append(html);
    setTimeout(() => html.remove(), NOTIFICATION_MS);
  }

  get drawn() {
    return this.#drawing;
  }

  updateMessage(message) {
    return (this.#drawing = this.#drawing.then(() => this.#draw(message)).catch(reportError));
  }

  async #draw(message) {
    const log = this.element.querySelector(".chat-log");
    const prior = log.querySelector(`:scope > [data-message-id="${message.id}"]`);
    if (!game.messages.has(message.id) || !message.visible) return prior?.remove();
    const html = await message.renderHTML();
    if (prior) return prior.replaceWith(html);
    log.append(html);
    this.scrollBottom();
  }

  async scrollBottom() {
    this.element.querySelector(".chat-log").scrollTo(0, 1e9);
  }

  #onKey(event) {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    const text = event.target.value.trim();
    event.target.value = "";
    // v14's editor wraps what was typed (AutarchLLC/foundryvtt-acks-core issue 191).
    if (text)
      this.processMessage(v14 ? `<p>${escapeHTML(text)}</p>` : text).catch((error) =>
        ui.notifications.error(error),
      );
  }

  async processMessage(text) {
    const data = { user: game.userId, speaker: classes.ChatMessage.getSpeaker() };
    if (!Hooks.call("chatMessage", this, text, data)) return;
    const bare = text.replace(/^<p>|<\/p>$/g, "");
    for (const [name, { rgx, fn }] of Object.entries(ChatLog.CHAT_COMMANDS ?? {})) {
      if (bare.match(rgx)) return fn.call(this, name, bare.match(rgx), data, {});
    }
    const [, command, rest] = bare.match(/^(\/\S+)\s*(.*)/) ?? [];
    if (command === "/r" || command === "/roll") return new Roll(rest).toMessage({ speaker: data.speaker });
    if (command) throw new Error(`${command} is not a valid chat message command.`);
    return classes.ChatMessage.create({ speaker: data.speaker, content: text });
  }
}
