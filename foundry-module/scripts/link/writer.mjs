// Carries out the service's commands, while this tab holds the epoch.
import { carryOut } from "../foundry/commands.mjs";
import { Signal } from "../foundry/signal.mjs";
import { Refusal } from "../language/refusal.mjs";
import { renderCard } from "../ui/card.mjs";
import { link } from "./link.mjs";

/** @import { Ack } from "../../../schemas/incoming" */
/** @import { CommandMessage } from "../../../schemas/outgoing" */

// Half of the service's wait for an acknowledgement: a grant older than this may have passed to another tab.
const GRANT_MS = 10_000;
const WRITES_KEPT = 4;

export const roleChanged = new Signal();

/** @type {string | null} */
let epoch = null;
/** @type {Ack[]} */
const unsent = [];
/**
 * The latest acknowledgements are kept and sent again, since a tab that was frozen may have sent them on a
 * dead link.
 * @type {Ack[]}
 */
const written = [];
/** @type {Promise<unknown>} */
let previous = Promise.resolve();

export const isWriter = () => link.linked && epoch !== null;

/**
 * Claims each command just before carrying it out, since a tab that was frozen may wake to old commands.
 * @param {CommandMessage} message
 */
async function mayWrite({ id: command, epoch: claimed }) {
  if (claimed !== epoch) return false;
  const asked = Date.now();
  const granted = await link.requestQuietly((id) => ({ type: "claim", id, command, epoch: claimed }));
  return Boolean(granted) && Date.now() - asked < GRANT_MS;
}

/** @param {Ack} ack */
function acknowledge(ack) {
  try {
    if (!link.send(ack) && !written.includes(ack)) unsent.push(ack);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { command, epoch } = ack;
    link.send({ type: "ack", command, epoch, status: "refused", detail: error.message });
  }
}

/** @param {CommandMessage} message */
async function write(message) {
  if (!(await mayWrite(message))) return;
  const outcome = await carryOut(message.command, { renderCard });
  /** @type {Ack} */
  const ack = { type: "ack", command: message.id, epoch: message.epoch, ...outcome };
  if (ack.status === "applied" && !message.command.op?.startsWith("read_")) written.push(ack);
  if (written.length > WRITES_KEPT) written.shift();
  acknowledge(ack);
}

export function startWriter() {
  link.welcomed.on(() => {
    epoch = null;
    [...written, ...unsent.splice(0)].forEach(acknowledge);
  });
  link.received.on((message) => {
    if (message.type === "command") previous = previous.then(() => write(message)).catch(console.error);
    if (message.type !== "role") return;
    epoch = message.epoch;
    roleChanged.emit();
  });
}
