"""One page of the manual, with some of its passages marked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QPoint, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QShowEvent,
    QTextBlock,
    QTextDocument,
    QTextFragment,
)
from PySide6.QtWidgets import QTextBrowser

from workbench.gui.help.typesetting import style_sheet, typeset
from workbench.gui.look import UNIT, Look, text_font
from workbench.gui.state import manual
from workbench.gui.state.manual import Place

MARGIN = 2 * UNIT
_READING_KEYS = (Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_Space)


class PageView(QTextBrowser):
    def __init__(self, look: Look) -> None:
        super().__init__(openLinks=False)
        self.setObjectName("page")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # So that the width is steady.
        self.document().setUndoRedoEnabled(False)
        self._look = look
        self.places: Sequence[Place] = ()
        """All on one page. The view goes to the first."""
        self._blocks: dict[str, list[QTextBlock]] = {}
        self._pictures: dict[str, QImage] = {}
        self._fitted_to = 0
        self._is_out_of_style = False
        self._scrolled = False
        """By the reader, since it went there."""
        self.verticalScrollBar().actionTriggered.connect(self._note_scroll)
        look.changed.connect(self._restyle)

    @property
    def reading_at(self) -> int | None:
        """The first character in view, once the reader has scrolled. Unlike pixels, it survives a resize."""
        return self.cursorForPosition(QPoint(MARGIN + UNIT, UNIT)).position() if self._scrolled else None

    def go(self, places: Sequence[Place], reading_at: int | None = None) -> None:
        self.places, self._is_out_of_style, known = places, False, self._pictures
        document, theme = self.document(), self._look.theme
        document.setDefaultFont(text_font())
        document.setDefaultStyleSheet(style_sheet(theme))
        document.setDocumentMargin(MARGIN)
        self.setHtml(typeset(manual.pages()[places[0].page], theme, {place.anchor for place in places}))
        self._blocks, self._pictures, self._fitted_to = defaultdict(list), {}, 0
        for block, fragment in self._fragments():
            style = fragment.charFormat()
            for name in style.anchorNames():
                if block not in self._blocks[name]:
                    self._blocks[name].append(block)
            if style.isImageFormat():
                name = style.toImageFormat().name()
                self._pictures[name] = known[name] if name in known else QImage(str(manual.folder() / name))
        self._lay_out(reading_at)

    @property
    def marked(self) -> list[QTextBlock]:
        return [block for place in self.places for block in self._blocks.get(place.anchor, ())]

    def loadResource(self, type: int, name: QUrl | str) -> QImage:
        """A stand-in, until the picture has been fitted to the width."""
        return QImage(1, 1, QImage.Format.Format_Alpha8)

    def event(self, event: QEvent) -> bool:
        """The window has these keys for the editor and the playhead."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_plain = event.modifiers() == Qt.KeyboardModifier.NoModifier
            if event.matches(QKeySequence.StandardKey.Copy) or (is_plain and event.key() in _READING_KEYS):
                event.accept()
                return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        reading_at = self.reading_at
        super().resizeEvent(event)
        self._lay_out(reading_at)

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_out_of_style:
            self._restyle()
        super().showEvent(event)

    def _restyle(self) -> None:
        """A page takes longer than all the panels together, so a hidden one waits."""
        self._is_out_of_style = not self.isVisible()
        if self.places and self.isVisible():
            self.go(self.places, self.reading_at)

    def _note_scroll(self) -> None:
        self._scrolled = True

    def _fragments(self) -> Iterator[tuple[QTextBlock, QTextFragment]]:
        block = self.document().begin()
        while block.isValid():
            for part in block.begin():  # type: ignore[attr-defined]
                yield block, part.fragment()
            block = block.next()

    def _lay_out(self, reading_at: int | None) -> None:
        self._fit_pictures()
        document, bar = self.document(), self.verticalScrollBar()
        layout = document.documentLayout()
        layout.blockBoundingRect(document.lastBlock())  # Qt would lay out the rest later.
        bar.setMaximum(max(round(document.size().height()) - self.viewport().height(), 0))
        self._scrolled = reading_at is not None
        if reading_at is not None:
            bar.setValue(round(layout.blockBoundingRect(document.findBlock(reading_at)).top()) - UNIT)
        elif marked := self.marked:
            is_heading = not self.places[0].anchor.startswith("_")
            above = MARGIN if is_heading else self.viewport().height() // 4
            bar.setValue(round(layout.blockBoundingRect(marked[0]).top()) - above)
        else:
            bar.setValue(0)

    def _fit_pictures(self) -> None:
        """Qt would scale them roughly, and never to the width."""
        document, ratio = self.document(), self.devicePixelRatioF()
        room = round(max(self.viewport().width() - 2 * MARGIN - 1, 1) * ratio)
        if room == self._fitted_to or not self._pictures:
            return
        self._fitted_to = room
        for name, picture in self._pictures.items():
            if not picture.isNull():
                fitted = picture.scaledToWidth(
                    min(room, picture.width()), Qt.TransformationMode.SmoothTransformation
                )
                fitted.setDevicePixelRatio(ratio)
                document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), fitted)
        document.markContentsDirty(0, document.characterCount())
