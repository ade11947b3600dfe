"""The searchable tree of channels."""

from collections.abc import Collection, Iterable, Iterator

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from workbench.gui.state.channels import Plottable
from workbench.gui.widgets import ENTER, Hint, tip

_KEY = Qt.ItemDataRole.UserRole


class ChannelTree(QTreeWidget):
    toggled = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._offered: list[Plottable] = []
        self._closed_groups = {"Sensors"}
        self._search = ""
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.setExpandsOnDoubleClick(False)
        self.itemClicked.connect(self._choose)
        Hint(self, "Channels appear with the match.")

    def offer(self, offered: Iterable[Plottable], plotted: Collection[str]) -> None:
        if (offered := list(offered)) != self._offered:
            self._offered = offered
            self._rebuild()
        for item in self.channel_items():
            is_plotted = item.data(0, _KEY) in plotted
            item.setCheckState(0, Qt.CheckState.Checked if is_plotted else Qt.CheckState.Unchecked)

    def search(self, text: str) -> None:
        if not self._search:
            self._note_closed_groups()
        self._search = text.strip().lower()
        self._apply_search()

    def channel_items(self) -> Iterator[QTreeWidgetItem]:
        for group in self._groups():
            yield from _children(group)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and (item := self.currentItem()):
            self._choose(item)
        else:
            super().keyPressEvent(event)

    def _groups(self) -> list[QTreeWidgetItem]:
        return _children(self.invisibleRootItem())

    def _note_closed_groups(self) -> None:
        for group in self._groups():
            self._closed_groups.discard(group.text(0))
            if not group.isExpanded():
                self._closed_groups.add(group.text(0))

    def _rebuild(self) -> None:
        if not self._search:
            self._note_closed_groups()
        self.clear()
        groups: dict[str, QTreeWidgetItem] = {}
        for each in self._offered:
            if each.group not in groups:
                groups[each.group] = QTreeWidgetItem(self, [each.group])
            item = QTreeWidgetItem(groups[each.group], [each.label])
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)  # The whole row toggles it, not only its box.
            item.setData(0, _KEY, each.key)
            item.setToolTip(0, tip(f"{each.label}{f' ({each.unit})' * bool(each.unit)}\n{each.help}".strip()))
        self._apply_search()

    def _apply_search(self) -> None:
        for group in self._groups():
            children = _children(group)
            for item in children:
                words = f"{group.text(0)} {item.text(0)} {item.data(0, _KEY)}".lower()
                item.setHidden(not all(word in words for word in self._search.split()))
            group.setHidden(all(item.isHidden() for item in children))
            group.setExpanded(bool(self._search) or group.text(0) not in self._closed_groups)

    def _choose(self, item: QTreeWidgetItem) -> None:
        if key := item.data(0, _KEY):
            self.toggled.emit(key)
        else:
            item.setExpanded(not item.isExpanded())


def _children(item: QTreeWidgetItem) -> list[QTreeWidgetItem]:
    return [child for place in range(item.childCount()) if (child := item.child(place))]
