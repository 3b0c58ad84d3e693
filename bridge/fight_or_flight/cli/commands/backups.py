"""`backup` and `restore`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ...hub.storage.backups import restore_backup, write_backup
from ...hub.storage.file import FILE_NAME
from ...server.config import default_data_dir
from ...server.paths import as_meant
from ..arguments.options import DataDir
from ..console.invocation import quoted, typed
from ..console.terminal import tell


def backup(
    file: Annotated[Path, Parameter(help="The file to write. It must not exist yet.")],
    /,
    *,
    data_dir: DataDir = None,
) -> None:
    target = as_meant(file)
    write_backup(data_dir or default_data_dir(), target)
    tell(f"Wrote {target}. It holds your private notes, so keep it from your players.")


def restore(
    file: Annotated[Path, Parameter(help="A file that backup wrote. It is left as it is.")],
    /,
    *,
    data_dir: DataDir = None,
) -> None:
    folder, source = data_dir or default_data_dir(), as_meant(file)
    kept = restore_backup(source, folder)
    tell(f"Restored {source} into {folder}")
    if kept:
        tell(f"What it replaced is kept in {kept}")
    if kept and (kept / FILE_NAME).exists():
        tell(f"To go back: {typed(f'restore {quoted(kept / FILE_NAME)}', folder)}")
    tell(f"Pairings are as they were at the backup. To check them: {typed('worlds', folder)}")
