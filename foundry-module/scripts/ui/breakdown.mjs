/** @import { ContestView } from "../../../schemas/outgoing" */

/** A contest with each modifier of both sides on one row. @param {ContestView | null} contest */
export function contestContext(contest) {
  if (!contest) return null;
  return {
    ...contest,
    odds: contest.odds.map((each) => ({ ...each, width: (each.chance.share * 100).toFixed(2) })),
    pairings: contest.pairings.map(({ flight, fight }) => ({
      flight,
      fight,
      rows: flight.modifiers.map((own, index) => ({ name: own.name, cells: [own, fight.modifiers[index]] })),
    })),
  };
}
