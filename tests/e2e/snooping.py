"""A curious player with the browser's console: asks the stand-in for everything, and unpacks it."""

import base64
import re
import zlib
from contextlib import suppress

# Names that only Python's stored state and the GM's own view have.
_GM_ONLY = ["adjustment_label", "identities", "aftermath", '"setup":']
_ASK = """async () => {
  const picker = foundry.applications.apps.FilePicker.implementation;
  const walk = async folder => {
    const {dirs = [], files = []} = await picker.browse("data", folder).catch(() => ({}));
    await Promise.all([...dirs.map(walk), ...files.map(file => fetch(foundry.utils.getRoute(file)))]);
  };
  await Promise.all(["", `worlds/${game.world.id}/fight-or-flight`].map(walk));
  for (const pack of game.packs) await pack.getDocuments();
  await game.socket.emitWithAck("modifyDocument", {type: "Setting", action: "get", operation: {query: {}}});
  const {KeyPair} = await import("/modules/fight-or-flight/scripts/history/ciphers.mjs");
  const to = game.users.filter(user => user.isGM).map(user => user.id);
  for (const data of [{kind: "sync"}, {from: new KeyPair().publicHalf, plain: {kind: "ask_keys"}}])
    game.socket.emit("module.fight-or-flight", {to, data});
}"""


def ask_for_everything(player) -> None:
    player.evaluate(_ASK)
    player.reload()


def unpacked(data: bytes, depth: int = 3):
    """The bytes themselves, and all that is in base 64 or compressed inside them."""
    yield data.replace(b"\\", b"")
    if not depth:
        return
    for run in set(re.findall(rb"[A-Za-z0-9+/]{24,}", data)):
        with suppress(ValueError):
            yield from unpacked(base64.b64decode(run + b"=="), depth - 1)
    for wrapper in (zlib.MAX_WBITS + 32, -zlib.MAX_WBITS):
        with suppress(zlib.error):
            yield from unpacked(zlib.decompressobj(wrapper).decompress(data), depth - 1)


def found_in(blobs, words) -> list[str]:
    texts = [text for blob in set(blobs) for text in unpacked(blob)]
    return [word for word in words if any(word.encode() in text for text in texts)]


def secrets_read_by(table, user: str, words: list[str]) -> list[str]:
    """Which of these words, of the keys, and of the GM's own fields have reached that user's browser."""
    table.gm.sync()
    keys = table.gm.evaluate("Object.values(game.settings.get('fight-or-flight', 'keys'))")
    programs = {
        body
        for path, body in table.foundry.served_to(user)
        if re.search(r"/(modules|standin)/|\.m?js$", path)
    }
    return found_in(set(table.foundry.bytes_to(user)) - programs, [*words, *keys, *_GM_ONLY])
