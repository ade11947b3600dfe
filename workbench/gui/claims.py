"""Which settings file is this window's."""

from contextlib import suppress
from itertools import count

from PySide6.QtCore import QLockFile

from simcore import folders
from simcore.errors import RingsideError
from simcore.files import make_folder
from workbench.gui.state.settings import SettingsFile, settings_path


def claim_settings() -> tuple[SettingsFile, QLockFile]:
    """The first that no living window holds. In a home that cannot be written, nobody holds any."""
    with suppress(RingsideError):
        make_folder(folders.home())
    for path in map(settings_path, count(1)):
        lock = QLockFile(f"{path}.lock")
        lock.setStaleLockTime(0)  # Only the death of its process frees it.
        if lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError:
            break
    return SettingsFile(path), lock
