// Runs in a GM's page: the module's real archive, with a fault at one of its writes to Foundry's server.
const HISTORY = "/modules/fight-or-flight/scripts/history";
const { historyPack } = await import(`${HISTORY}/../foundry/history-pack.mjs`);
const { deleteSetting } = await import(`${HISTORY}/../foundry/storage.mjs`);
const { Archive } = await import(`${HISTORY}/archive.mjs`);
const { FULL, Journal } = await import(`${HISTORY}/journal.mjs`);
const { exportHistory, importHistory } = await import(`${HISTORY}/file.mjs`);
const { checkTally, tally } = await import(`${HISTORY}/tally.mjs`);
const { keyring } = await import(`${HISTORY}/keyring.mjs`);
const { fromBase64, pack, toBase64, unpack } = await import(`${HISTORY}/bytes.mjs`);

const record = (kind, id, changed, state = JSON.stringify({ id, changed, large: id.repeat(300) })) => ({
  kind,
  id,
  combat: "c",
  version: 3,
  changed,
  columns: kind === "retreat" ? { on_record: 1 } : {},
  state,
});

FULL.entries = 3; // so that the second host empties its own journal

/** `null` is a new host. */
const PLAY = [
  null,
  { records: [record("combat", "c", 1), record("retreat", "a", 1), record("command", "x", 1)], deleted: [] },
  null,
  { records: [record("retreat", "b", 2), record("command", "x", 2, null)], deleted: [] },
  { records: [record("combat", "c", 3), record("retreat", "a", 3)], deleted: [] },
  { records: [record("retreat", "b", 4)], deleted: [] },
  { records: [], deleted: [["retreat", "b"]] },
];

function after(saves) {
  const states = new Map();
  for (const { records, deleted } of saves.filter(Boolean)) {
    for (const { id, state } of records) states.set(id, state);
    for (const [, id] of deleted) states.delete(id);
  }
  return [...states.values()].filter(Boolean).sort().join();
}

/** Gives the nth write to `fault`, in place of the server. */
async function withFault(nth, fault, work) {
  const emit = game.socket.emit;
  let writes = 0;
  game.socket.emit = (event, request, ...rest) => {
    const reply = rest.at(-1);
    const isWrite = typeof reply === "function" && !["get", "browseFiles"].includes(request?.action);
    if (!isWrite || ++writes !== nth) return emit.call(game.socket, event, request, ...rest);
    const send = () =>
      new Promise((done) => emit.call(game.socket, event, request, ...rest.slice(0, -1), done));
    return fault(send, reply);
  };
  try {
    await work();
  } finally {
    game.socket.emit = emit;
  }
  return writes >= nth;
}

async function startAfresh() {
  await game.packs.get("world.fight-or-flight-history")?.deleteCompendium();
  await game.settings.set("fight-or-flight", "tally", {});
}

async function read() {
  const { journal } = await Journal.takeOver(new AbortController().signal);
  const states = (await journal.archive.fetch(() => true)).map(({ state }) => state);
  return { journal, found: states.filter(Boolean).sort().join() };
}

const REFUSAL = { error: { message: "The disk is full." } };

/** The write fails, with or without having been stored, and the host tries the step again. */
const failing = (stored) => async (nth) => {
  const fault = async (send, reply) => reply((stored && (await send()), REFUSAL));
  const struck = await withFault(nth, fault, async () => {
    let journal;
    const step = async (save) => (save ? journal.save(save) : ({ journal } = await read()));
    const tend = async () => (journal = await journal.tend());
    for (const save of PLAY) {
      await step(save).catch(() => step(save));
      await tend().catch(tend);
    }
  });
  return struck && { allowed: [after(PLAY)] };
};

/** The host stalls at the write. It lands at once, never, or two hosts later, and then its host wakes. */
const stalling = (lands) => async (nth) => {
  const host = new AbortController();
  let done = 0;
  const stall = Promise.withResolvers();
  const playing = async () => {
    let journal;
    for (const save of PLAY) {
      await (save ? journal.save(save) : ({ journal } = await Journal.takeOver(host.signal)));
      done++;
      journal = await journal.tend();
    }
  };
  let late, wake, played;
  const struck = await withFault(
    nth,
    (send, reply) => stall.resolve(([late, wake] = [send, reply])),
    () => Promise.race([(played = playing()), stall.promise]),
  );
  if (!struck) return false;
  host.abort();
  if (lands === "at once") await late();
  const { journal, found } = await read();
  const allowed = [after(PLAY.slice(0, done)), after(PLAY.slice(0, done + 1))];
  if (!allowed.includes(found)) return { allowed, found };
  await journal.save({ records: [record("retreat", "z", 9)], deleted: [] });
  await read();
  if (lands === "late") {
    wake(await late());
    await played.catch(() => {});
  }
  return { allowed: [[found, record("retreat", "z", 9).state].filter(Boolean).join()] };
};

const FAULTS = {
  refused: failing(false),
  "stored, but seems refused": failing(true),
  "stalls, and is stored": stalling("at once"),
  "stalls for ever": stalling("never"),
  "lands two hosts later": stalling("late"),
};

/** @returns The number of writes that were struck, and each wrong outcome. */
export async function sweepArchive(name) {
  await keyring.ensure();
  const wrong = [];
  for (let nth = 1; ; nth++) {
    await startAfresh();
    await read();
    const outcome = await FAULTS[name](nth);
    if (!outcome) return { writes: nth - 1, wrong };
    const { journal, found } = await read();
    const { locked, damaged } = journal.archive.unreadable;
    const { lost } = tally();
    if (locked || damaged || lost || !outcome.allowed.includes(outcome.found ?? found))
      wrong.push({ nth, found, locked, damaged, lost, ...outcome });
  }
}

/** A retreat a night, each night with a new host. */
export async function playNights(count) {
  await startAfresh();
  for (let night = 0; night < count; night++)
    await (await read()).journal.save({ records: [record("retreat", `r${night}`, 1)], deleted: [] });
  const { found } = await read();
  return {
    retreats: found.split("},{").length,
    volumes: game.packs.get("world.fight-or-flight-history").index.size,
  };
}

/** A first key is made with one write refused. Then the page is loaded again, and then another computer's. */
export async function makeKey(nth) {
  const page = async (name) => (await import(`${HISTORY}/keyring.mjs?${name}${nth}`)).keyring;
  const [first, reloaded, elsewhere] = await Promise.all(["first", "reloaded", "elsewhere"].map(page));
  const refuse = (_, reply) => reply(REFUSAL);
  const struck = await withFault(nth, refuse, () => first.gather().then(() => first.ensure()));
  const sealed = await first.seal("a secret");
  await reloaded.gather();
  await game.settings.set("fight-or-flight", "keys", {});
  await elsewhere.gather();
  return { struck, opened: [await reloaded.open(sealed), await elsewhere.open(sealed)] };
}

/** What a new host finds, as each record's id and stamp. */
export async function stamps() {
  await keyring.gather();
  await keyring.ensure();
  const { archive } = (await read()).journal;
  const found = (await archive.fetch(() => true)).map(({ id, changed }) => `${id} ${changed}`);
  return { found: found.sort(), ...archive.unreadable };
}

/** A night's play, which is left in the journal. */
export async function saveRetreat(id) {
  await (await read()).journal.save({ records: [record("retreat", id, 1)], deleted: [] });
}

/** As a move from the service does. */
async function moveIn(...records) {
  const archive = new Archive(new AbortController().signal);
  await archive.read();
  await archive.add(records);
  return archive;
}

async function spoilNewest(archive) {
  const [{ volume, slot }] = archive.catalogue.newest;
  await historyPack.update(volume, { put: { [slot]: "spoiled" } });
}

/** A damaged copy meets a good one, which came before it, is imported, or is moved in. */
export async function mendDamage() {
  const [older, newer] = [record("retreat", "a", 1), record("retreat", "a", 2)];
  const ways = {
    before: async () => spoilNewest(await moveIn(older).then(() => moveIn(newer))),
    async imported() {
      await spoilNewest(await moveIn(newer));
      await (await read()).journal.save({ records: [older], deleted: [] });
    },
    moved: () =>
      moveIn(newer)
        .then(spoilNewest)
        .then(() => moveIn(older)),
  };
  const outcomes = {};
  for (const [name, way] of Object.entries(ways)) {
    await startAfresh();
    await way();
    await Journal.takeOver(new AbortController().signal);
    // Damage that has been found is counted at each start, with nothing fetched.
    const { archive } = (await Journal.takeOver(new AbortController().signal)).journal;
    outcomes[name] = [archive.unreadable.damaged, ...(await stamps()).found];
  }
  return outcomes;
}

/** Python cannot read a retreat in the archive, or one in the journal, and a good copy is imported. */
export async function replaceUnread() {
  await startAfresh();
  const [first, second] = ["a", "b"].map((id) => record("retreat", id, 2, '{"spoiled":true}'));
  await moveIn(first);
  const { journal } = await read();
  await journal.save({ records: [second], deleted: [] });
  const records = [record("retreat", "a", 1), record("retreat", "b", 3)];
  await journal.save({ records, deleted: [], unread: ["a", "b"].map((id) => ["retreat", id, 2]) });
  await read();
  return stamps();
}

/** A combat is begun afresh beside a copy that its host did not read. Later the GM deletes it. */
export async function beginAfresh() {
  await startAfresh();
  for (const changed of [1, 2]) {
    const combat = { ...record("combat", "c", changed), columns: { origins: `${changed}` } };
    await (await read()).journal.save({ records: [combat], deleted: [] });
  }
  const { found } = await stamps();
  await (await read()).journal.save({ records: [], deleted: [["combat", "c"]] });
  return [found, (await stamps()).found];
}

/** An entry of one retreat is deleted, in a world that has long had a damaged record. */
export async function deleteAfterDamage() {
  await startAfresh();
  await spoilNewest(await moveIn(record("retreat", "a", 1)));
  const { catalogue } = await moveIn(record("retreat", "b", 1));
  await read();
  await read();
  const before = tally().lost;
  await historyPack.delete([catalogue.newest.find(({ id }) => id === "b").volume]);
  await read();
  return [before, tally().lost];
}

/** Two GMs' tabs make the same move at once, in a world that has no tally. */
export async function tallyTwice() {
  await startAfresh();
  const archive = await moveIn(record("retreat", "a", 1));
  await deleteSetting("tally");
  await Promise.all([checkTally(archive), checkTally(archive)]);
  return game.settings.storage.get("world").filter(({ key }) => key.endsWith(".tally")).length;
}

/** How many volumes are read to empty a full journal, and how many records the next host finds. */
export async function fillJournal() {
  await startAfresh();
  for (const id of "ab") await moveIn(record("retreat", id, 1));
  const { journal } = await read();
  await journal.save({ records: [..."wxyz"].map((id) => record("retreat", id, 1)), deleted: [] });
  let volumes = 0;
  const counted = ["readCovers", "readEntries"];
  for (const name of counted) {
    historyPack[name] = async (ids) => {
      const found = await Object.getPrototypeOf(historyPack)[name].call(historyPack, ids);
      volumes += [...found].length;
      return found;
    };
  }
  const isEmptied = (await journal.tend()) !== journal;
  for (const name of counted) delete historyPack[name];
  return [isEmptied, volumes, (await stamps()).found.length];
}

/** Five pages of 0.4 MiB are exported, where a file may have 1 MiB. */
export async function exportMuch() {
  const [files, imported] = [new Map(), []];
  const ask = async ({ type, after, page }) => {
    if (type === "put_history") imported.push(...(await unpack(fromBase64(page))).map(({ id }) => id));
    const next = (after ?? 0) + 1;
    const records = [record("retreat", `r${next}`, 1, "退".repeat(140_000))];
    return { page: toBase64(await pack(records)), next: next < 5 ? next : null };
  };
  const { saveDataToFile } = foundry.utils;
  foundry.utils.saveDataToFile = (text, _, name) =>
    files.set(name.replace(/.*-part/, "part"), new Blob([text]));
  await exportHistory(ask, 1);
  foundry.utils.saveDataToFile = saveDataToFile;
  for (const file of files.values()) await importHistory(ask, file);
  return {
    fits: Object.fromEntries([...files].map(([name, { size }]) => [name, size <= 2 ** 20])),
    imported,
  };
}

/** A host stalls while it deletes the volumes that it has joined, and that write lands under the next host. */
export async function joinLate() {
  await startAfresh();
  for (let night = 0; night < 25; night++) await moveIn(record("retreat", `r${night}`, 1));
  const [host, stall] = [new AbortController(), Promise.withResolvers()];
  const stalls = (send) => stall.resolve(send);
  await withFault(4, stalls, () => Promise.race([Journal.takeOver(host.signal), stall.promise]));
  host.abort();
  await read();
  await (
    await stall.promise
  )();
  return (await stamps()).found.length;
}

/** Release 0.2.0's settings. Each has its `rows` in place of a text. */
export async function migrate({ slots, cutShort }) {
  await keyring.ensure();
  await startAfresh();
  await game.settings.set("fight-or-flight", "savedHere", false);
  for (const [key, { rows, ...slot }] of Object.entries(slots)) {
    game.settings.register("fight-or-flight", key, { scope: "world", type: Object });
    const text = rows && { text: toBase64(await pack({ whole: "w", rows })) };
    await game.settings.set("fight-or-flight", key, { ...slot, ...text });
  }
  if (cutShort) {
    const whole = game.settings.storage.get("world").find(({ key }) => key.endsWith(cutShort));
    Object.defineProperty(whole, "delete", { configurable: true, value: () => Promise.reject(new Error()) });
    await read().catch(() => {});
    delete whole.delete;
  }
  return (await stamps()).found;
}
