// What a GM is told about the history's key, and about records that do not open or have gone.
import { downloadText } from "../foundry/files.mjs";
import { onSetting, setSetting, setting } from "../foundry/settings.mjs";
import { worldIdentity } from "../foundry/world.mjs";
import { shownCode } from "../history/codes.mjs";
import { keyring } from "../history/keyring.mjs";
import { tally } from "../history/tally.mjs";
import { say } from "../language/words.mjs";
import { election } from "../link/built-in/election.mjs";
import { keepNotice } from "./dialogs.mjs";
import { LiveWindow } from "./live-window.mjs";

/** Only where the world itself cannot keep the key. */
export const needsRecoveryCode = () => keyring.codes.length > 0 && !keyring.inFolder;

/** With the service there are no locked records to tell of it, but an actor's "flees when" needs the key. */
export const lacksKey = () => keyring.isInUse && !keyring.codes.length;

export class RecoveryCodeWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "fof-recovery",
    window: { title: "FOF.window.recovery", icon: "fa-solid fa-key" },
    position: { width: 460 },
  };

  /** @override */
  context() {
    return { code: shownCode(keyring.codes[0]) };
  }

  /** @override @type {LiveWindow["clicks"]} */
  clicks = {
    download: () => {
      const { folder, title } = worldIdentity();
      const text = `${say("recovery.file", { world: title })}\n\n${this.context().code}\n`;
      downloadText(`fight-or-flight-${folder}-recovery-code.txt`, text);
    },
    kept: async () => {
      await setSetting("codesKept", { ...setting("codesKept"), [keyring.names[0]]: true });
      this.close();
    },
  };
}

/** Shows the code if the GM needs it and has yet to keep it. */
export function offerRecoveryCode() {
  const isKept = keyring.names.some((name) => setting("codesKept")[name]);
  if (needsRecoveryCode() && !isKept) RecoveryCodeWindow.show();
}

/** The host asks, so that two GMs are not both asked. */
function askToKeepCode() {
  let asked = false;
  election.changed.on(() => {
    if (asked || !election.hosting?.started) return;
    asked = true;
    offerRecoveryCode();
  });
}

/** A missing key is told at each log-in until it turns up. Damage cannot be cured, so it is told once. */
function reportUnreadable() {
  /** @type {{remove: () => void} | null} */
  let missingKey = null;
  election.changed.on(() => {
    if (!election.host) return;
    const { locked, damaged } = election.unreadable;
    if (locked) missingKey ??= keepNotice(say("history.locked", { count: locked }));
    else missingKey?.remove();
    const { folder } = worldIdentity();
    if (damaged <= (setting("damageTold")[folder] ?? 0)) return;
    setSetting("damageTold", { ...setting("damageTold"), [folder]: damaged });
    keepNotice(say("history.damaged", { count: damaged }));
  });
}

/** Each GM who is there when the host finds it out is told, and it is not told again. */
function reportLosses() {
  let known = tally().lost;
  onSetting("tally", () => {
    const { lost } = tally();
    if (lost > known) keepNotice(say("history.lost", { count: lost - known }));
    known = lost;
  });
}

export function watchHistory() {
  reportLosses();
  askToKeepCode();
  reportUnreadable();
}
