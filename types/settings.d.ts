declare namespace Fof {
  /** A GM tab's bid to host the built-in Python. */
  interface Claim {
    id: string;
    user: string;
    /** The public half of its key pair. */
    tab: string;
  }

  interface Settings {
    procedure: "contest" | "group_check";
    rules: Record<string, unknown>;
    playersSeeOdds: boolean;
    enemyModifiers: "none" | "total" | "each";
    dice: "public" | "gm" | "blind";
    trackerNames: boolean;
    foeKinds: boolean;
    trackerOdds: boolean;
    cue: boolean;
    remind: boolean;
    world: { id?: string; folder?: string };
    serviceUser: string;
    runs: "built_in" | "service";
    host: Partial<Claim>;
    /** Whether the history is in this world, and not in a service. */
    savedHere: boolean;
    /** By a key's name, all the keys' codes, sealed under that key. */
    keyring: Record<string, string>;
    tally: { kept?: number; lost?: number; unread?: number; keys?: string };
    /** The names of the keys whose recovery code a GM has put away. */
    codesKept: Record<string, true>;
    /** Codes by their key's name, of every world that this browser has opened. */
    keys: Record<string, string>;
    /** By world, how many damaged records this browser has reported. */
    damageTold: Record<string, number>;
    address: string;
    tokens: Record<string, string>;
    welcomed: boolean;
  }
}
