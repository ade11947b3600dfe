"""The panels of the path check and the sight check, and the other models that both heed."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QAction, QPaintEvent
from PySide6.QtWidgets import QWidget

from simcore.terrain import Model, Movement, Piece, limits
from simcore.terrain.kernels.legs import SLACK
from simcore.terrain.kinds import VISIBILITY
from simcore.terrain.moving import shown_over
from workbench.gui.drawing import painting, slab, width_of, write
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.survey import Survey, Tool
from workbench.gui.terrain.chalk import GROUND_COLOURS
from workbench.gui.terrain.controls import Dial, Paragraph, chooser, switch
from workbench.gui.terrain.opportunities import Opportunities
from workbench.gui.widgets import STRETCH, Panel, button, column, label, row

if TYPE_CHECKING:
    from simcore.terrain.seeing import Sight

MARGINS = (12, UNIT, 12, UNIT)
MOV_RANGE, SIZ_RANGE = (0, 12), (0, limits.MOST_SIZ)


def _asking(survey: Survey, name: str) -> Callable[[Any], None]:
    return lambda value: survey.ask(**{name: value})


class PathPanel(Panel):
    def __init__(self, survey: Survey, look: Look) -> None:
        super().__init__()
        self._survey = survey
        hint = "A straight route goes over walls, which shows where they can be climbed or jumped"
        self.route = chooser(
            hint, ("Cheapest path", "Straight, over walls"), lambda n: survey.ask(is_straight=bool(n))
        )
        self.dials = {
            name: Dial(title, hint, ends, step, _asking(survey, name), unit)
            for name, title, hint, ends, step, unit in (
                (
                    "footprint",
                    "Footprint",
                    "The base's diameter, and the model's height",
                    limits.FOOTPRINTS,
                    0.1,
                    " MU",
                ),
                ("allowance", "Allowance", "A Move goes MOV + 2", limits.ALLOWANCES, 0.5, " MU"),
                ("mov", "MOV", "Agility is half of it, and is refilled for each Move", MOV_RANGE, 1, ""),
            )
        }
        self.answer, self.savings = Paragraph(4, bold=True), Paragraph(2)
        self.legend, self.list = Legend(survey, look), Opportunities(survey, look)
        self.heading = label(style="heading")
        path = (self.route, self.dials["footprint"], self.dials["allowance"], self.answer, self.legend)
        agility = (self.heading, self.dials["mov"], self.savings, self.list)
        self.setLayout(column(*path, *agility, margins=MARGINS, spacing=UNIT - 2))
        survey.changed.connect(self._refresh)

    def _refresh(self) -> None:
        asked, found = self._survey.question, self._survey.found
        if asked.tool is not Tool.PATH:
            return
        for name, dial in self.dials.items():
            dial.display(getattr(asked, name))
        self.route.setCurrentIndex(asked.is_straight)
        self.heading.setText(f"Agility, {asked.mov / 2:g} MU a Move")
        if found.path:
            halt = (
                f" Difficult ground at {found.path.halt} ends a Move, unless bypassed."
                if found.path.halt
                else ""
            )
            self.answer.setText(found.path.summary + halt)
        elif found.agility:
            cost = found.agility.cost
            fit = "within" if cost <= asked.allowance + SLACK else "past"
            total = (
                f"With Agility it costs {shown_over(cost, asked.allowance)} MU, which is {fit} the allowance."
            )
            self.answer.setText(found.agility.summary if found.agility.problem else total)
        else:
            self.answer.setText(found.problem)
        self.savings.setText(found.agility.summary if found.agility and not found.agility.problem else "")
        self.legend.update()
        self.list.refresh()


class Legend(QWidget):
    """The path's colours, with its length on each ground."""

    def __init__(self, survey: Survey, look: Look) -> None:
        super().__init__()
        self._survey, self._look = survey, look
        self.setFixedHeight(3 * UNIT)

    def paintEvent(self, event: QPaintEvent) -> None:
        found, theme, font, left = self._survey.found, self._look.theme, text_font(SMALL_SIZE), 0.5
        legs = found.path.legs if found.path else found.agility.legs if found.agility else ()
        with painting(self) as painter:
            for terrain in (Movement.CLEAR, Movement.ROUGH, Movement.DIFFICULT):
                words = (
                    f"{terrain.name.title()} {sum(leg.length for leg in legs if leg.terrain is terrain):.1f}"
                )
                slab(painter, QRectF(left, 4.5, 12, 7), theme[GROUND_COLOURS[terrain]], 2, theme["faint"])
                write(painter, QRectF(left + 17, 0, 100, 16), words, theme["muted"], font)
                left += round(width_of(words, font)) + 30


class SightPanel(Panel):
    def __init__(self, survey: Survey) -> None:
        super().__init__()
        self._survey = survey
        hint = "Rocks and shrubs hide a model of SIZ 0 or 1"
        self.dials = {
            "siz": Dial("Viewer SIZ", hint, SIZ_RANGE, 1, _asking(survey, "siz")),
            "target_siz": Dial("Target SIZ", hint, SIZ_RANGE, 1, _asking(survey, "target_siz")),
            "mov": Dial(
                "MOV", "It leans up to half of this, or its diameter", MOV_RANGE, 1, _asking(survey, "mov")
            ),
        }
        self.leaning = switch(
            "The viewer leans", "Look from beside terrain that it touches", _asking(survey, "is_leaning")
        )
        self.kind = chooser(
            "What is looked at", ("At a model", "At a location"), lambda n: survey.ask(is_location=bool(n))
        )
        self.lighting = chooser(
            "It sets the arc's length", VISIBILITY, lambda n: survey.ask(lighting=list(VISIBILITY)[n])
        )
        self.answer, self.details = Paragraph(2, bold=True), Paragraph(10)
        sizes = (self.dials["siz"], self.dials["target_siz"], self.leaning, self.dials["mov"])
        parts = (row(self.kind, self.lighting, spacing=UNIT // 2), *sizes, self.answer, self.details, STRETCH)
        self.setLayout(column(*parts, margins=MARGINS, spacing=UNIT))
        survey.changed.connect(self._refresh)

    def _refresh(self) -> None:
        asked, sight = self._survey.question, self._survey.found.sight
        if asked.tool is not Tool.SIGHT:
            return
        for name, dial in self.dials.items():
            dial.display(getattr(asked, name))
        self.dials["target_siz"].setEnabled(not asked.is_location)
        self.dials["mov"].setEnabled(asked.is_leaning)
        self.answer.setText(f"{sight.verdict}." if sight else self._survey.found.problem)
        self.details.setText("\n".join(self._lines(sight)) if sight else "")

    def _lines(self, sight: "Sight") -> Iterator[str]:
        asked = self._survey.question
        seen = "" if asked.is_location else f", with {sum(sight.seen)} of {len(sight.seen)} points seen"
        yield f"{sight.distance:.1f} MU away{seen}"
        if sight.blocker:
            yield f"Blocked by: {self._name(sight.blocker)}"
        for title, cover, source in (
            ("Direct", sight.direct, sight.direct_piece),
            ("Intervening", sight.intervening, sight.intervener),
        ):
            if sight.has_los:
                yield f"{title} cover: {cover.name.lower()}" + (f", {self._name(source)}" if source else "")
        if sight.obscured:
            yield f"Models in the line of fire: {sight.obscured}"
        if asked.is_leaning:
            why_not = "shows no more" if sight.can_lean else "needs terrain in contact"
            yield f"Leaning to {sight.leans_to}" if sight.leans_to else f"Leaning {why_not}"
        yield f"In the {limits.ARC_DEGREES}° arc: {', '.join(map(self._name, sight.in_arc)) or 'nobody'}"

    def _name(self, thing: Piece | Model) -> str:
        others = self._survey.question.others
        if isinstance(thing, Piece):
            return thing.kind.name
        return f"model {others.index(thing) + 1}" if thing in others else "the target"


class Others(Panel):
    def __init__(self, survey: Survey, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._survey, self.heading = survey, label(style="heading")
        self.siz = Dial(
            "SIZ",
            "One that is larger than both blocks sight",
            SIZ_RANGE,
            1,
            lambda n: survey.change_model(siz=n),
        )
        self.enemy = switch(
            "Enemy",
            "A path goes round an enemy, and over a friend as Rough",
            lambda on: survey.change_model(enemy=on),
        )
        self.distracted = switch(
            "Distracted", "It then gives cover", lambda on: survey.change_model(distracted=on)
        )
        self._traits = Panel(column(self.siz, row(self.enemy, self.distracted, STRETCH), spacing=UNIT // 2))
        head = row(
            self.heading, STRETCH, button(actions["add_model"]), button(actions["remove_model"]), spacing=2
        )
        self.setLayout(column(head, self._traits, margins=(12, 0, 12, UNIT)))
        survey.changed.connect(self._refresh)

    def _refresh(self) -> None:
        others, number = self._survey.question.others, self._survey.model
        self.heading.setText(
            f"Other models: {len(others) or 'none'}" if number is None else f"Model {number + 1}"
        )
        self._traits.setVisible(number is not None)
        if number is not None:
            self.siz.display(others[number].siz)
            self.enemy.setChecked(others[number].enemy)
            self.distracted.setChecked(others[number].distracted)
