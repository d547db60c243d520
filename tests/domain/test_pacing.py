from rommi.domain import pacing


def test_there_is_a_pause_between_slices_and_none_around_them(monkeypatch):
    taken, paused_after = [], []
    monkeypatch.setattr(pacing, "pause", lambda: paused_after.append(len(taken)))

    for item in pacing.paced(range(700), first_slice=500):
        taken.append(item)

    assert taken == list(range(700))
    assert paused_after == [500, 600]
