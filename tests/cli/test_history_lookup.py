from tests.cli.playing import gm_at


def test_one_retreat_is_shown_without_reading_the_others(run, data_dir):
    with gm_at(data_dir) as gm:
        spoilt = gm.contest(1, 20)
        gm.choose("undo")
        wanted = gm.contest(20, 1)
        gm.hub.database.query("UPDATE retreats SET state = '{' WHERE id = ?", spoilt)
    assert wanted in run("history", wanted[:-1]).out
    run("history").refused("is damaged")
    for typed in ("%", "_", "*", "\udce9"):
        run("history", typed).refused("No retreat has")
