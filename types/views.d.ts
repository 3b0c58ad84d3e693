// Fields that the window fills in itself where a view lacks them.
import "../schemas/outgoing";

declare module "../schemas/outgoing" {
  interface CreatureView {
    token: string;
    actor?: string;
    kind: string;
  }
  interface ForceView {
    side: "party" | "foes" | "third";
    open: boolean;
    rout?: boolean;
  }
  interface SideView {
    force: string;
  }
  interface ModifierView {
    detected: number;
    overridden: boolean;
    label?: string | Phrase;
  }
  interface PlayerView {
    chips?: CardRow[];
  }
}
