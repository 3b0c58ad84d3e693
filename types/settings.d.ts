declare namespace Fof {
  interface Settings {
    procedure: "contest" | "group_check";
    critical: "margin" | "natural_20" | "either";
    criticalMargin: number;
    groupThreshold: "half" | "more_than_half";
    rules: Record<string, unknown>;
    playersSeeOdds: boolean;
    enemyModifiers: "none" | "total" | "each";
    dice: "public" | "gm" | "blind";
    foeKinds: boolean;
    trackerOdds: boolean;
    cue: boolean;
    world: { id?: string; folder?: string };
    serviceUser: string;
    address: string;
    tokens: Record<string, string>;
    welcomed: boolean;
  }
}
