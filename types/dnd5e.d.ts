// The part of dnd5e 5 and 6 that the module uses, and the flags that it writes. No public typings cover both.
import type { Card, CommandMessage } from "../schemas/outgoing";
import type { Ack } from "../schemas/incoming";

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  interface FlagConfig {
    ChatMessage: {
      "fight-or-flight": { retreat: string | null; revision: number; card?: string; receipt?: string };
    };
  }

  namespace Hooks {
    interface HookConfig {
      "dnd5e.preRollAttackV2": (config: Dnd5e.RollConfig) => void;
      "dnd5e.preRollSavingThrowV2": (config: Dnd5e.RollConfig) => void;
      "dnd5e.preRollAbilityCheckV2": (config: Dnd5e.RollConfig) => void;
      "dnd5e.preBeginConcentrating": (actor: Dnd5e.Actor, item: Dnd5e.Item, effect: object) => void;
      diceSoNiceRollStart: (messageId: string | null, context: { blind?: boolean }) => void;
      diceSoNiceRollComplete: (messageId: string) => void;
    }
  }
}

declare global {
  /** What the files of scripts/foundry/ pass to one another. */
  namespace Fof {
    type Way = "walk" | "fly" | "swim" | "climb" | "burrow";
    type Speeds = Partial<Record<Way, number>>;
    type Command = CommandMessage["command"];
    type Outcome = Omit<Ack, "type" | "command" | "epoch">;
    type RenderCard = (card: Card) => Promise<string>;

    interface Receipt {
      at: number;
      refunded?: boolean;
      /** Of a mending: what it takes away, as JSON, and whether it is finished. */
      before?: string;
      done?: boolean;
      /** How much of its refund did not fit. */
      short?: number;
    }

    interface Flags {
      colossal?: boolean;
      monstrous?: boolean;
      flees?: string;
      receipts?: Record<string, Receipt>;
      receipt?: string;
      defence?: boolean;
      scratch?: boolean;
    }
  }

  namespace Dnd5e {
    /** Stored data, whose shape depends on the versions of Foundry and dnd5e that wrote it. */
    type Source = Record<string, any>;

    interface Collection<T> extends Iterable<T> {
      size: number;
      get(id: string): T | undefined;
      has(id: string): boolean;
      find(test: (entry: T) => unknown): T | undefined;
      filter(test: (entry: T) => unknown): T[];
      some(test: (entry: T) => unknown): boolean;
      map<U>(change: (entry: T) => U): U[];
    }

    interface Document {
      id: string;
      uuid: string;
      name: string;
      type: string;
      documentName: string;
      parent: unknown;
      _source: Source;
      flags: { "fight-or-flight"?: Fof.Flags } & Record<string, Source | undefined>;
      toObject(): Source;
      update(changes: Source, options?: object): Promise<unknown>;
      delete(): Promise<unknown>;
      createEmbeddedDocuments(kind: string, data: Source[], options?: object): Promise<unknown[]>;
    }

    /** v13 has a numeric `mode`, and v14 a string `type`. */
    interface Change {
      key: string;
      value: unknown;
      mode?: number;
      type?: string;
      priority?: number | null;
      applied?: boolean;
    }

    interface Effect extends Document {
      active: boolean;
      transfer: boolean;
      isTemporary: boolean;
      specialDuration?: string | null;
      getDependents(): Document[];
      statuses: Set<string>;
      changes?: Change[];
      system?: { changes?: Change[] };
    }

    interface Uses {
      max: number | string | null;
      spent: number;
      value: number;
      autoDestroy?: boolean;
      recovery?: { period: string; type: string }[];
    }

    interface ConsumptionTarget {
      type: string;
      target?: string;
      value: string;
    }

    interface Activity {
      id: string;
      name: string;
      type: string;
      _source: Source;
      canUse?: boolean;
      duration?: { concentration?: boolean; override?: boolean };
      uses: Uses;
      activation?: { type: string; value: number | null; override?: boolean };
      target?: { affects?: { type: string } };
      effects?: { _id: string; uuid?: string | null }[];
      consumption: { spellSlot: boolean; targets: ConsumptionTarget[] };
      spell: { uuid: string; level: number | null };
      use(usage: object, dialog: object, message: object): Promise<unknown>;
      getRollData(): object;
    }

    interface Item extends Document {
      effects: Collection<Effect>;
      isHidden?: boolean;
      dependentOrigin?: Effect | null;
      identifier: string;
      displayCard(message: object): Promise<unknown>;
      system: {
        activation?: Activity["activation"];
        target?: Activity["target"];
        properties?: Set<string>;
        identified?: boolean;
        attunement?: string;
        attuned?: boolean;
        activities?: Collection<Activity>;
        uses?: Uses;
        quantity?: number;
        equipped?: boolean;
        magicAvailable?: boolean;
        type?: { value: string };
        hd: { denomination: string; spent: number; value: number; max: number };
        movement?: Source;
        level: number;
        source?: { custom?: string };
        classIdentifier?: string;
        sourceClass?: string;
        spellcasting?: { progression?: string; preparation?: { formula?: string } };
        method?: string;
        prepared?: number;
        preparation?: { mode: string; prepared: boolean };
      };
    }

    interface Ability {
      value: number;
      mod: number;
      check: { bonus?: number; prof?: { term: string; flat: number }; roll?: { bonus?: string } };
      checkBonus?: number;
      checkProf?: { term: string; flat: number };
      bonuses?: { check?: string };
      save?: { roll?: { mode: number } };
    }

    interface Skill {
      ability: string;
      total: number;
      roll?: { bonus?: string };
      bonuses?: { check?: string };
    }

    interface ActorSystem {
      abilities: Record<string, Ability>;
      skills: Record<string, Skill>;
      bonuses?: { abilities?: { check?: string; skill?: string } };
      rolls?: { ability?: Record<string, { bonus?: string } | undefined> };
      attributes: {
        exhaustion?: number;
        senses?: Source;
        concentration?: { limit: number };
        hp: { value: number | null; max: number | null; effectiveMax?: number };
        hd: { value: number; max: number; spent: number; denomination: number };
        movement: Fof.Speeds & { units?: string | null; ignoredDifficultTerrain?: Set<string> };
      };
      details: {
        level?: number;
        cr?: number | null;
        xp?: { value: number | null };
        type?: { value: string };
      };
      traits: { size: string; ci: { value: Set<string> } };
      resources?: Record<string, { value: number; max: number } | undefined>;
      spells?: Record<string, { value: number; max?: number; level?: number }>;
    }

    interface D20Roll {
      total: number;
      data?: { abilityId?: string };
      options: { advantageMode?: number };
      dice: { results: { result: number; active?: boolean; rerolled?: boolean }[] }[];
    }

    interface RollConfig {
      subject?: unknown;
      ability?: string;
      event?: Event;
      hookNames?: string[];
      advantage?: boolean;
      disadvantage?: boolean;
    }

    interface Message {
      getAssociatedItem(): Item | undefined;
    }

    type RollMethod = (config: object, dialog: object, message: object) => Promise<D20Roll[] | null>;

    interface Actor
      extends
        Document,
        Pick<
          globalThis.Actor.Implementation,
          "statuses" | "token" | "prototypeToken" | "testUserPermission"
        > {
      system: ActorSystem;
      ownership: { default?: number };
      items: Collection<Item>;
      effects: Collection<Effect>;
      appliedEffects: Effect[];
      concentration: { effects: Set<Effect> };
      getRollData(): object;
      calculateDamage(damages: { value: number; type: string }[]): { value: number }[] | false;
      sheet: { render(force: boolean): unknown } | null;
      conditionRollReduction?: number;
      addRollExhaustion(parts: string[], data: { exhaustion: number }): void;
      endConcentration(effectId: string): Promise<unknown>;
      rollSkill: RollMethod;
      rollAbilityCheck: RollMethod;
      rollSavingThrow: RollMethod;
      deleteEmbeddedDocuments(kind: string, ids: string[]): Promise<unknown[]>;
    }

    interface Config {
      abilities: Record<string, { label: string }>;
      skills: Record<string, { label: string }>;
      conditionEffects: Record<string, Set<string> | undefined>;
      conditionTypes: Record<
        string,
        { name: string; img: string; levels?: number; reduction?: { speed?: number } }
      >;
      activityActivationTypes: Record<string, { consume?: { property: string } } | undefined>;
      spellcasting?: Record<string, { slots?: boolean; prepares?: boolean } | undefined>;
    }

    interface TerrainBehavior {
      magical: boolean;
      types: Set<string>;
      ignoredDispositions: Set<number>;
    }
  }

  interface CONFIG {
    DND5E: Dnd5e.Config;
  }

  const dnd5e: {
    applications: { Award: new (options: object) => { render(options: object): Promise<unknown> } };
    utils: { simplifyBonus(formula: string, data?: object): number };
  };
}
