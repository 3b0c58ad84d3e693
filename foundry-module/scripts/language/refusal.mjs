import { word } from "./words.mjs";

/** @import { Phrase } from "../../../schemas/outgoing" */

/** Why a click did nothing. */
export class Refusal extends Error {
  /** @param {string} code @param {Phrase} reason */
  constructor(code, reason) {
    super(word(reason));
    this.code = code;
    this.reason = reason;
  }

  /** @param {string} code @param {string} key @param {Phrase["args"]} [args] */
  static because = (code, key, args = {}) => new Refusal(code, { key, args });
}
