import { notify } from "../foundry/notices.mjs";
import { reportText, runReadChecks, runWriteChecks } from "../foundry/self-test/index.mjs";
import { say } from "../language/words.mjs";
import { link } from "../link/link.mjs";
import { runsBuiltIn } from "../link/place.mjs";
import { confirm } from "./dialogs.mjs";
import { LiveWindow } from "./live-window.mjs";

/** @typedef {Awaited<ReturnType<typeof runReadChecks>>} Results */

export class SelfTestWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "fof-self-test",
    window: { title: "FOF.window.self_test", icon: "fa-solid fa-stethoscope", resizable: true },
    position: { width: 600, height: 600 },
  };

  /** @type {Record<"read" | "write", Results>} */
  #results = { read: [], write: [] };

  get #all() {
    return [...this.#results.read, ...this.#results.write];
  }

  get #report() {
    return `${reportText(this.#all)}\nLink: ${link.state}${runsBuiltIn() ? ", built in" : ""}`;
  }

  /** @param {"read" | "write"} part */
  async #run(part) {
    await this.work(async () => {
      this.#results[part] = await (part === "read" ? runReadChecks : runWriteChecks)();
    });
  }

  /** @override @type {LiveWindow["clicks"]} */
  clicks = {
    write: async () => (await confirm(say("self_test.confirm"))) && this.#run("write"),
    copy: async () => {
      await game.clipboard.copyPlainText(this.#report);
      notify("info", say("self_test.copied"));
    },
  };

  /** @override */
  context() {
    const all = this.#all;
    const failed = all.filter(({ status }) => status === "fail");
    const results = [...failed, ...all.filter(({ status }) => status !== "fail")];
    return {
      running: this.busy,
      results,
      count: all.length,
      failed: failed.length,
      report: this.#report,
    };
  }

  /** @override */
  listen() {
    this.#run("read");
  }
}
