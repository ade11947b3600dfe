"""brogameagent's `.bgar` recordings.

with BgarFile("duel.bgar") as file:
    len(file), file.roster["id"], file[120].units["hp"]
"""

from simcore.games.skirmish.bgar.file import BgarFile
from simcore.games.skirmish.bgar.records import Frame

__all__ = ["BgarFile", "Frame"]
