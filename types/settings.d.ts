declare namespace Fof {
  /** A GM tab's bid to host the built-in Python. */
  interface Claim {
    id: string;
    user: string;
    term: number;
  }

  /** `by` is the claim's id. With no text, the history is not in this world. */
  interface Save {
    term?: number;
    by?: string;
    text?: string;
    write?: string;
  }

  interface Settings {
    procedure: "contest" | "group_check";
    rules: Record<string, unknown>;
    playersSeeOdds: boolean;
    enemyModifiers: "none" | "total" | "each";
    dice: "public" | "gm" | "blind";
    foeKinds: boolean;
    trackerOdds: boolean;
    cue: boolean;
    world: { id?: string; folder?: string };
    serviceUser: string;
    runs: "built_in" | "service";
    host: Partial<Claim>;
    evenWhole: Save;
    evenChanges: Save;
    oddWhole: Save;
    oddChanges: Save;
    address: string;
    tokens: Record<string, string>;
    welcomed: boolean;
  }
}
