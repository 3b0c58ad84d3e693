"""The words by which the log finds a retreat."""

import unicodedata
from collections.abc import Iterable

from ...table.gm_view.panel import foes
from ...table.group_check.losses import loss_lines
from ...table.state.retreat import Retreat
from ...text.words import word


def searchable(texts: Iterable[str]) -> str:
    """Without case or accents, so that a name is found however it is typed."""
    letters = unicodedata.normalize("NFKD", " ".join(texts)).casefold()
    return "".join(each for each in letters if not unicodedata.combining(each))


def words_of(retreat: Retreat) -> str:
    if not retreat.on_record:
        return ""
    scene, loss = retreat.scene, loss_lines(retreat)
    names = [*foes(retreat), *(member.name for member in scene.members.values())]
    titles = [word(banner.title) for banner in scene.banners.values()]
    names += [each.note for each in retreat.aftermath.ends.values() if each.note]
    return searchable(
        [scene.place, *dict.fromkeys(names), *titles, *(str(line["args"]["text"]) for line in loss)]
    )
