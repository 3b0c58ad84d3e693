"""Stands between the module and both its worker and the world's compendium, to stop a save half way."""

TAP = """
window.tap = {workers: [], trap: null, armed: false, sprung: false, refusing: false};
window.Worker = class extends Worker {
  constructor(...given) { super(...given); tap.workers.push(this); }
  postMessage(text) {
    const {frame} = JSON.parse(text);
    if (frame?.text && !frame.more && tap.trap?.matches(JSON.parse(frame.text))) tap.armed = true;
    super.postMessage(text);
  }
};
const update = JournalEntry.updateDocuments.bind(JournalEntry);
JournalEntry.updateDocuments = async (...save) => {
  if (tap.refusing) throw new Error("The disk is full.");
  if (!tap.armed) return update(...save);
  const {stored} = tap.trap;
  Object.assign(tap, {trap: null, armed: false});
  const saved = stored && (await update(...save));
  await new Promise(resume => Object.assign(tap, {resume, sprung: true}));
  return saved || update(...save).finally(() => (tap.landed = true));
};
"""

#: What the host has just been told when the save is stopped.
STEPS = {
    "click": "message.action?.choice === 'roll'",
    "die": "message.action?.dice",
    "spend": "message.type === 'ack' && message.left !== undefined",
    "card": "message.type === 'ack' && game.messages.size",
}


def roll_into_the_trap(gm, step: str, *, stored: bool) -> None:
    """Leaves the host waiting on the save that follows this step. `stored` is whether the world has it."""
    gm.evaluate(f"stored => {{ tap.trap = {{stored, matches: message => {STEPS[step]}}} }}", stored)
    gm.roll()
    gm.page.wait_for_function("tap.sprung")
