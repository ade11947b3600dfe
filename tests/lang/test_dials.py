import pytest

from simcore import registry
from simcore.lang.bot import analyse
from simcore.lang.dials import dials_of, turned, with_dial


@pytest.mark.parametrize(
    ("declared", "first", "second", "last"),
    [
        ("120 IN 40..400", "40", "41", "400"),
        ("5 IN 1..8", "1", "2", "8"),
        ("1 IN 0..2", "0.00", "0.01", "2.00"),
        ("1.5 IN 0.5..10", "0.5", "0.6", "10.0"),
        ("0 IN -0.125..0.875", "-0.125", "-0.12", "0.875"),
        ("7 IN 3..9999", "3", "100", "9999"),
        ("70", "0", "1", "140"),
        ("-0.5", "-1.00", "-0.99", "0.00"),
        ("0", "-1.00", "-0.99", "1.00"),
        ("0x10", "0.0", "0.1", "32.0"),
        ("1e308", "0", "1e+306", "1e+308"),
        ("1e-20", "0.0", "1e-22", "2e-20"),
    ],
)
def test_every_notch_is_a_round_number_within_the_range(declared, first, second, last):
    text = f"PARAM p = {declared} # note\nIF p THEN STAND"
    [dial] = dials_of(text)
    numbers = [dial.scale.text_at(notch) for notch in range(dial.scale.notches + 1)]
    assert (numbers[0], numbers[1], numbers[-1]) == (first, second, last)
    assert [dial.scale.notch_of(float(number)) for number in numbers] == list(range(len(numbers)))
    for number in numbers:
        assert analyse(turned(text, dial, number)).bot.program.names[0].value == float(number)


@pytest.mark.parametrize("declared", ["", "= ", "= 1 IN 1..1", "= 1 IN 2..0", "= 1 IN"])
def test_a_param_that_cannot_be_turned_has_no_scale(declared):
    assert [dial.scale for dial in dials_of(f"PARAM p {declared}")] == [None]


def test_a_number_becomes_a_param_with_a_name_of_its_own():
    game, text = registry.default_game(), "VAR heat_limit = 0\n\nIF SELF HEAT > 70 THEN STAND # 5"
    assert with_dial(text, 3, 17, game) == (
        "VAR heat_limit = 0\nPARAM heat_limit_2 = 70 IN 0..140\n\nIF SELF HEAT > heat_limit_2 THEN STAND # 5"
    )
    assert [with_dial(text, *place, game) for place in ((1, 18), (3, 4), (3, 32))] == [None] * 3


@pytest.mark.parametrize(
    ("line", "made"),
    [("IF İleri > 5 THEN FIRE", "IF İleri > ileri_limit THEN FIRE"), ("FIRE.5", "FIRE fire_amount")],
)
def test_a_new_param_is_a_word_of_its_own(line, made):
    assert with_dial(line, 1, line.index("5"), registry.game_named("tank")).endswith(f"\n{made}")
