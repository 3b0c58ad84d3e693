// The static half of foundry-vtt-types client/applications/apps/file-picker. server/files.py names the other sources.
import { boot, CONFIG, game, ui } from "../core/state.mjs";
import { sternClass } from "../core/stern.mjs";
import { getRoute } from "../core/utils.mjs";

async function manage(action, storage, target, options = {}) {
  const result = await game.socket.emitWithAck("manageFiles", { action, storage, target }, options);
  if (result.error) throw new Error(result.error);
  return result;
}

export class FilePicker {
  static get implementation() {
    return CONFIG.ux.FilePicker;
  }

  static browse(source, target, options) {
    return manage("browseFiles", source, target, options);
  }
  static configurePath(source, target, options) {
    return manage("configurePath", source, target, options);
  }
  static createDirectory(source, target, options) {
    return manage("createDirectory", source, target, options);
  }

  /** It never rejects. The server's refusal is shown even without `notify`. */
  static async upload(source, target, file, fields = {}, { notify = true } = {}) {
    const body = new FormData();
    for (const [key, value] of Object.entries({ ...fields, source, target, upload: file }))
      body.set(key, value);
    const request = { method: "POST", body, headers: { "Standin-Session": boot.session } };
    const answer = await fetch(getRoute("upload"), request)
      .then((response) => response.json())
      .catch(() => ({}));
    if (answer.error) {
      ui.notifications.error(answer.error);
      return false;
    }
    if (notify && answer.message) ui.notifications.info(answer.message);
    return answer;
  }
}
sternClass(FilePicker);

/** ForgeVTT/fvtt-module-forge-vtt src/utils/ForgeVTTFilePickerCore.mjs. All writes go to the user's own library. */
export class ForgeFilePicker extends FilePicker {
  /** A library calls every folder private. */
  static async browse(source, target, options) {
    const own = await super.browse("forgevtt", target, options);
    return own.dirs.length || own.files.length ? own : super.browse(source, target, options);
  }
  static async configurePath(source, ...rest) {
    if (source !== "forgevtt") return super.configurePath(source, ...rest);
    ui.notifications.error("This feature is not supported in the Assets Library.");
    return { private: true };
  }
  static createDirectory(_source, target, options) {
    return super.createDirectory("forgevtt", target, options);
  }
  static upload(_source, ...rest) {
    return super.upload("forgevtt", ...rest);
  }
}
