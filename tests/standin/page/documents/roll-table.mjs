// foundry-vtt-types client/documents/{roll-table,table-result}
import { Roll } from "../core/dice.mjs";
import { switches } from "../core/state.mjs";
import { Document } from "./document.mjs";
import { fromUuidSync } from "./uuid.mjs";

const DEEPEST = 5;
const MOST_TRIES = 10_000;

const canComeUp = ({ drawn }) => !(drawn && switches.drawn_results_skipped);

export class TableResult extends Document {
  static documentName = "TableResult";
}

export class RollTable extends Document {
  static documentName = "RollTable";

  getResultsForRoll(value) {
    return this.results.filter(canComeUp).filter(({ range: [low, high] }) => low <= value && value <= high);
  }

  /** It "only performs the roll and identifies the result". A result that is a table is rolled in turn. */
  async roll({ recursive = true, _depth = 0 } = {}) {
    if (_depth > DEEPEST) throw new Error("Maximum recursion depth exceeded");
    let roll = new Roll(this.formula);
    let found = [];
    for (let tries = 0; !found.length && tries < MOST_TRIES && this.results.some(canComeUp); tries++) {
      roll = await new Roll(this.formula).evaluate();
      found = this.getResultsForRoll(roll.total);
    }
    const results = [];
    for (const result of found) {
      const inner = recursive && fromUuidSync(result.documentUuid);
      results.push(
        ...(inner instanceof RollTable ? (await inner.roll({ _depth: _depth + 1 })).results : [result]),
      );
    }
    return { roll, results };
  }
}
