from hypothesis import given
from hypothesis import strategies as st

from workbench.gui.state.playhead import Playhead


def playhead(last=100):
    made = Playhead()
    made.fit(last, rewind=True)
    return made


def test_its_place_survives_a_shorter_match():
    head = playhead()
    head.stop_at(80)
    head.fit(20, rewind=False)
    assert head.frame == 20
    head.fit(90, rewind=False)
    assert head.frame == 80


def test_a_loop_wraps_both_ways():
    head = playhead()
    head.set_loop(20, 10)
    head.play()
    head.advance(13)
    assert head.position == 13 and head.playing
    head.play(backwards=True)
    head.advance(5)
    assert head.position == 18


def test_playing_from_the_end_starts_again_and_pausing_lands_on_a_frame():
    head = playhead()
    head.stop_at(100)
    head.toggle()
    head.set_speed(0.25)
    head.advance(11)
    head.toggle()
    assert head.position == 3 and not head.playing


def test_the_view_follows_the_playhead_and_zooms_back_out():
    head = playhead()
    head.zoom(5, 0)
    assert head.span == (0, 20)
    head.stop_at(50)
    assert head.span == (50, 70)
    head.zoom(0.1, 60)
    head.fit(400, rewind=False)
    assert head.span == (0, 400)


MOVES = st.one_of(
    st.tuples(st.sampled_from(["seek", "step", "change_speed"]), st.integers(-200, 200)),
    st.tuples(st.just("advance"), st.floats(0, 30)),
    st.tuples(st.just("zoom"), st.floats(0.1, 10), st.floats(0, 100)),
    st.tuples(st.just("set_loop"), st.integers(-5, 200), st.integers(-5, 200)),
    st.tuples(st.sampled_from(["toggle", "toggle_loop", "loop_from_here", "loop_to_here"])),
    st.tuples(st.just("fit"), st.integers(0, 150)),
)


@given(st.lists(MOVES, max_size=25))
def test_it_never_leaves_the_replay(moves):
    head = playhead()
    for name, *arguments in moves:
        if name == "fit":
            head.fit(*arguments, rewind=False)
            head.announce()
        else:
            getattr(head, name)(*arguments)
        first, last = head.span
        assert 0 <= head.position <= head.last and 0 <= head.frame <= head.last
        assert 0 <= first < last <= max(head.last, 1) + 1e-9
