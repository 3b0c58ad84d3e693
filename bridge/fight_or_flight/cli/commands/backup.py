from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ...hub.errors import ServiceError
from ...hub.storage.copies import write_copy
from ...hub.storage.drafts import draft_in, put_in_place, writing
from ...hub.storage.errors import check_pages
from ...hub.storage.existing_database import existing_file
from ...hub.storage.file import FILE_NAME, SIDE_FILES
from ...hub.storage.folder import RECORD_NAME
from ...hub.storage.lock import LOCK_NAME
from ...server.config import default_data_dir
from ...server.paths import as_meant
from ..arguments.options import DataDir
from ..console.terminal import tell

_LIVE_NAMES = {LOCK_NAME, RECORD_NAME, *(FILE_NAME + side for side in ("", *SIDE_FILES))}


def backup(
    file: Annotated[Path, Parameter(help="The file to write. It must not exist yet.")],
    /,
    *,
    data_dir: DataDir = None,
) -> None:
    folder, target = data_dir or default_data_dir(), as_meant(file)
    source = existing_file(folder)
    with closing(source.read()) as connection, writing(target):
        check_pages(connection, source.path)
        if target.is_dir():
            raise ServiceError(f"{target} is a folder. Name a file, such as {target / 'backup.sqlite3'}")
        if target.name.lower() in _LIVE_NAMES and target.parent.samefile(folder):
            raise ServiceError(f"{target} belongs to the live database. Pick another name.")
        with draft_in(target.parent) as draft:
            write_copy(connection, draft)
            put_in_place(draft, target)
    tell(f"Wrote {target}. It holds your private notes, so keep it from your players.")
