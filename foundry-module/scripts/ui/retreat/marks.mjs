/** @import { ForceView } from "../../../../schemas/outgoing" */

/** What this GM has ticked and opened in the window. The service knows nothing of it. */
export class Marks {
  /** The one drawer that is open: a creature's, a stack's, a modifier's or a Force's. */
  drawer = "";
  /** The ticked creatures are kept by token, so that a selection on the map can tick them. */
  #ticked;

  /** @param {string[]} tokens */
  constructor(tokens) {
    this.#ticked = new Set(tokens);
  }

  /** @param {string} drawer */
  toggle(drawer) {
    this.drawer = drawer === this.drawer ? "" : drawer;
  }

  /** @param {string[]} tokens */
  tickOnly(tokens) {
    this.#ticked = new Set(tokens);
  }

  /** @param {string[]} tokens @param {boolean} ticked */
  tick(tokens, ticked) {
    for (const token of tokens) this.#ticked[ticked ? "add" : "delete"](token);
  }

  /** @param {Pick<ForceView, "creatures">} group @returns {string[]} Their keys. */
  tickedIn({ creatures }) {
    return creatures.filter(({ token }) => this.#ticked.has(token)).map(({ key }) => key);
  }
}
