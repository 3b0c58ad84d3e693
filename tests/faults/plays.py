"""Whole retreats, a move at a time. Each ends with its undo."""

BLESS = {"id": "bless", "name": "Bless", "effects": [{"actor": "Actor.mira", "source": "{}"}], "more": False}


def contest(game):
    """A slot is spent, they get away, it costs hit dice, and they leave the tracker."""
    game.dice = {"die0": 14, "die1": 8}
    yield game.do("open")
    yield game.choose("main", "ask")
    yield game.player("ann", "part", "contribute")
    yield game.player("ann", "part", "pick")
    yield game.do("set", on="creature", target="Token.pip", field="carrier", value="")
    yield game.choose("main", "roll")
    yield game.choose("cost", "apply", hit_dice=2)
    yield game.choose("fates", "apply", fate0="killed")
    yield game.choose("tracker", "take_out")
    yield game.choose("undo", "undo")


def group_check(game):
    """One keeps the defence, both fail, a loss buys their way out, and the one who was down is killed."""
    game.dice = {"check0": 2, "check1": 3}
    yield game.do("open")
    yield game.do("set", on="retreat", field="procedure", value="group_check")
    yield game.choose("main", "declare")
    yield game.player("ann", "runner0", "keep")
    yield game.choose("runner1", "forgo")
    yield game.player("ann", "check0", "roll")
    yield game.next_turn()
    yield game.choose("check1", "roll")
    yield game.player("bob", "decision", "loss")
    yield game.choose("loss", "save", loss_title="The map", loss_hint="A cold wind", loss_note="SECRET note")
    yield game.choose("down", "apply", carrier0="")
    yield game.choose("fates", "apply", fate0="killed")
    yield game.choose("tracker", "take_out")
    yield game.choose("undo", "undo")


def caught(game):
    """A slot gets a friend back up, they are stopped all the same, and the turn ends.

    The spell ends Mira's concentration, and is put into play.
    """
    cure = {"id": "cure", "name": "Healing Word", "spell_level": 1, "needs_slot": True}
    game.foundry.kits["Actor.mira"] = [cure | {"concentration": True}]
    game.foundry.concentration["Actor.mira"] = BLESS
    game.dice = {"die0": 5, "die1": 12}
    yield game.do("open")
    yield game.do("take_part", creature="Token.mira", choice="contribute")
    yield game.choose("part", "pick")
    yield game.choose("main", "roll")
    yield game.player("ann", "cast", "play")
    yield game.choose("turn", "end_turn")
    yield game.choose("undo", "undo")


PLAYS = {play.__name__: play for play in (contest, group_check, caught)}


def play(game, moves, count=None):
    """The first `count` moves, or all. Returns the rest."""
    moves = moves(game)
    for done, _ in enumerate(moves, 1):
        if done == count:
            break
    return moves
