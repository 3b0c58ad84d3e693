// The top of the Set-up window: built in or the service, and the move from one to the other.
import { setSetting, setting } from "../foundry/settings.mjs";
import { hasRuntime } from "../foundry/storage.mjs";
import { say } from "../language/words.mjs";
import { election } from "../link/built-in/election.mjs";
import { link } from "../link/link.mjs";
import { goOnWithoutService } from "../link/move.mjs";
import { isSavedHere, pendingMove, runsBuiltIn } from "../link/place.mjs";
import { confirm } from "./dialogs.mjs";
import { lacksKey, needsRecoveryCode, RecoveryCodeWindow } from "./recovery-code.mjs";

export function placeContext() {
  const runs = setting("runs");
  const move = pendingMove();
  return {
    // A copy with no Python in it offers no choice, unless the world needs a way back.
    shown: hasRuntime() || runs === "built_in" || Boolean(move),
    choices: ["built_in", "service"].map((id) => ({
      id,
      label: say(`setup.runs.${id}`),
      chosen: id === runs,
    })),
    builtIn: runsBuiltIn(),
    move: move && say(`setup.move.${move}`),
    leaving: move === "to_built_in",
    problem: (runsBuiltIn() || link.state === "moving") && link.problem?.message,
    unreadable: runsBuiltIn() && election.unreadable,
    hasCode: needsRecoveryCode(),
    lacksKey: lacksKey(),
  };
}

function tryAgain() {
  election.tryAgain();
  link.start();
}

/** @type {Record<string, (data: Record<string, string>) => unknown>} */
export const placeClicks = {
  tryAgain,
  runs: ({ value }) => setSetting("runs", value === "built_in" ? "built_in" : "service"),
  cancelMove: () => setSetting("runs", isSavedHere() ? "built_in" : "service"),
  async skipMove() {
    if ((await confirm(say("setup.move.confirm_without"))) && pendingMove() === "to_built_in")
      await goOnWithoutService();
  },
  showCode: () => RecoveryCodeWindow.show(),
};
