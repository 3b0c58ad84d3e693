// foundry-vtt-types client/documents/chat-message
import { enrichHTML, parseHTML } from "../apps/text.mjs";
import { Roll } from "../core/dice.mjs";
import { Hooks } from "../core/hooks.mjs";
import { canvas, game, switches, v14 } from "../core/state.mjs";
import { escapeHTML } from "../core/utils.mjs";
import { Document } from "./document.mjs";

function applyMode(data, mode) {
  const gms = ChatMessage.getWhisperRecipients("GM").map(({ id }) => id);
  const whisper = { public: [], ic: [], gm: gms, blind: gms, self: [game.userId] }[mode];
  if (!whisper) return data;
  const keepRecipients = whisper === gms && data.whisper?.length;
  return Object.assign(data, { whisper: keepRecipients ? data.whisper : whisper, blind: mode === "blind" });
}

function readRoll(json) {
  try {
    return [Roll.fromJSON(json)];
  } catch {
    return [];
  }
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";
  static _computed = ["author"];

  static _clean(data) {
    const source = super._clean({
      author: game.userId,
      timestamp: Date.now(),
      ...JSON.parse(JSON.stringify(data)),
    });
    source.whisper = source.whisper.map((user) => user._id ?? user);
    return Object.assign(source, this._consequences(null, source));
  }

  static _consequences(_message, { rolls }) {
    if (!rolls) return {};
    const stored = rolls.map((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll)));
    if (stored.some((json) => JSON.parse(json).evaluated === false)) {
      throw new Error("Roll objects added to ChatMessage documents must be evaluated");
    }
    return { rolls: stored };
  }

  static applyRollMode(data, mode) {
    if (v14) console.warn("ChatMessage.applyRollMode is deprecated since v14");
    const chosen = mode === "roll" ? game.settings.get("core", v14 ? "messageMode" : "rollMode") : mode;
    // v13 does not know v14's bare names.
    return v14 || chosen.endsWith("roll") ? applyMode(data, chosen.replace(/roll$/, "")) : data;
  }

  static getWhisperRecipients(name) {
    if (/^(gm|dm)$/i.test(name)) return game.users.filter((user) => user.isGM);
    return game.users.filter((user) => (name === "players" ? !user.isGM : user.name === name));
  }

  /** With no arguments this names the selected token, hidden or not. */
  static getSpeaker({ actor, token, alias } = {}) {
    token ??= actor ? (actor.token ?? actor.getActiveTokens(false, true)[0]) : canvas.tokens.controlled[0];
    return {
      scene: canvas.scene?.id ?? null,
      token: token?.id ?? null,
      actor: (actor ?? token?.actor)?.id ?? null,
      alias: alias ?? token?.name ?? actor?.name ?? game.user.name,
    };
  }

  _initialize() {
    super._initialize();
    this.rolls = this._source.rolls.flatMap(readRoll);
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }
  get alias() {
    return this.speaker.alias ?? this.author?.name ?? "";
  }
  get isAuthor() {
    return this.author === game.user;
  }
  get isRoll() {
    return this.rolls.length > 0;
  }

  /** A whisper with rolls still shows everyone a stub (foundryvtt/foundryvtt issue 7909). */
  get visible() {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.userId);
  }
  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.userId) || (this.isAuthor && !this.blind);
  }

  getUserLevel(user = game.user) {
    return user === this.author ? 3 : 0;
  }

  async #body() {
    const isPrivate = !this.isContentVisible;
    const rolls = (await Promise.all(this.rolls.map((roll) => roll.render({ isPrivate })))).join("");
    // Rolls are drawn only when the content has no markup of its own.
    if (isPrivate || (this.isRoll && !parseHTML(`<div>${this.content}</div>`).childElementCount))
      return rolls;
    const content = switches.chat_enriched ? await enrichHTML(this.content) : this.content;
    return switches.markup_replaces_rolls ? content : content + rolls;
  }

  async renderHTML() {
    const shown = this.isContentVisible;
    const author = escapeHTML(this.author?.name ?? "");
    const flavor = shown ? this.flavor : `${author} privately rolled some dice`;
    const kinds = `${this.whisper.length ? "whisper" : ""} ${this.blind ? "blind" : ""}`;
    const html = parseHTML(`<li class="chat-message message flexcol ${kinds}" data-message-id="${this.id}">
      <header class="message-header"><h4 class="message-sender">${shown ? escapeHTML(this.alias) : author}</h4>
      <span class="flavor-text"></span></header><div class="message-content"></div></li>`);
    html.querySelector(".flavor-text").innerHTML = switches.chat_enriched ? await enrichHTML(flavor) : flavor;
    html.querySelector(".message-content").innerHTML = await this.#body();
    Hooks.callAll("renderChatMessageHTML", this, html, { message: this.toObject(), author: this.author });
    return html;
  }
}
if (v14) ChatMessage.applyMode = applyMode;
