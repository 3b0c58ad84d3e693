"""Healing and freeing on the sheet, and what a scene remembers."""


def state(table, name):
    facts = table.facts(name)
    return facts["hp"], sorted(facts.get("statuses", [])), facts["speeds"]


def test_one_who_is_down_gets_up_once_and_undo_puts_back_even_the_death_saves(table):
    table.gm.set_hp("Tor", 0)
    table.gm.set_status("Tor", "unconscious")
    table.gm.update_actor("Tor", {"system.attributes.death.failure": 2})
    before, command = state(table, "Tor"), {"actor": table.actor("Tor"), "receipt": "up"}
    table.deliver_twice("mend", **command, revives=True, ends=["unconscious"])
    hp, statuses, speeds = state(table, "Tor")
    assert (hp, speeds, {"unconscious", "incapacitated"} & set(statuses)) == (1, {"walk": 30}, set())

    table.gm.update_actor("Tor", {"system.attributes.hp.value": 7, "system.attributes.death.failure": 0})
    assert table.deliver("unmend", **command)["status"] == "stale"
    table.gm.set_hp("Tor", 1)
    table.deliver_twice("unmend", **command)
    assert state(table, "Tor") == before
    assert table.js("standin.token('Tor').actor._source.system.attributes.death.failure") == 2
    assert table.deliver("mend", **command, revives=True, ends=["unconscious"])["status"] == "already"


def test_a_mending_that_was_cut_short_is_finished_and_a_new_grapple_is_left_alone(table):
    table.gm.set_status("Ghoul 1", "grappled")
    command = {"actor": table.actor("Ghoul 1"), "receipt": "free", "revives": False, "ends": ["grappled"]}
    table.js("window.veto = Hooks.on('preDeleteActiveEffect', () => false)")
    assert table.deliver("mend", **command)["status"] == "refused"
    table.js("Hooks.off('preDeleteActiveEffect', veto)")
    table.deliver_twice("mend", **command)
    assert state(table, "Ghoul 1")[1:] == ([], {"walk": 30})
    table.gm.set_status("Ghoul 1", "grappled")
    assert table.deliver("mend", **command)["status"] == "already"
    table.deliver_twice("unmend", actor=command["actor"], receipt="free")
    assert state(table, "Ghoul 1")[1] == ["grappled"]


def test_the_dead_stay_down(table):
    table.gm.set_hp("Kesh", 0)
    table.gm.set_status("Kesh", "dead")
    outcome = table.deliver("mend", actor=table.actor("Kesh"), receipt="late", revives=True, ends=[])
    assert (outcome["status"], table.facts("Kesh")["hp"]) == ("stale", 0)


def test_a_scene_remembers_its_ground(table):
    combat = table.snapshot()["combat"]
    table.deliver_twice("tag_scene", combat=combat, tag="place", value="enclosed")
    table.deliver_twice("tag_scene", combat=combat, tag="difficult", value=True)
    assert table.snapshot()["ground"] == {"place": "enclosed", "difficult": True}
    table.deliver_twice("tag_scene", combat=combat, tag="place", value="open")
    table.deliver_twice("tag_scene", combat=combat, tag="difficult", value=False)
    assert "ground" not in table.snapshot()
