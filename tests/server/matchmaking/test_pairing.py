"""The rules of matching, on tickets alone."""

import math
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from seti_server.matchmaking.pairing import QUIET_PATIENCE_MS, Candidate, match, window
from seti_server.matchmaking.pool_activity import PoolActivity

NOW = 1_000_000
PATIENCE = 20_000


def ticket(name, skill=25.0, sizes=(2,), waited=0, pool=b"", bots_after=None, returned=False):
    since = NOW - waited
    fill_at = None if bots_after is None else since + bots_after
    return Candidate(
        name, pool, tuple(sorted(sizes, reverse=True)), skill, since, fill_at, returned
    )


def tables(*seekers, quiet=()):
    """Each table as its players' names, with a dash for each bot."""
    return [
        "".join(sorted(s.player_id for s in table.candidates)).ljust(table.size, "-")
        for table in match(seekers, NOW, PATIENCE, quiet)
    ]


def test_the_oldest_ticket_takes_the_nearest_in_skill():
    assert tables(ticket("a", 25, waited=9), ticket("b", 28), ticket("c", 24)) == ["ac"]


def test_the_largest_table_that_can_be_completed_is_preferred():
    assert tables(*(ticket(name, sizes=(2, 3, 4)) for name in "abc")) == ["abc"]


def test_different_rules_or_clocks_never_meet():
    assert tables(ticket("a", waited=10**6, pool=b"fast"), ticket("b", pool=b"slow")) == []


def test_different_sizes_never_meet():
    assert tables(ticket("a", sizes=(2,)), ticket("b", sizes=(3,)), ticket("c", sizes=(3,))) == []


def test_the_window_widens_with_waiting_until_anyone_fits():
    widths = [window(waited, PATIENCE) for waited in range(0, PATIENCE + 1, 5000)]
    assert widths == [4, 8, 16, 32, math.inf]
    assert tables(ticket("a", 20, waited=1000), ticket("b", 30)) == []
    assert tables(ticket("a", 20, waited=10_000), ticket("b", 30)) == ["ab"]


def test_in_a_quiet_pool_anyone_fits_after_a_moment_and_the_nearest_is_still_preferred():
    far, farther = ticket("b", 40), ticket("c", 50)
    assert tables(ticket("a", 20), far, quiet={b""}) == []
    waiting = ticket("a", 20, waited=QUIET_PATIENCE_MS)
    assert tables(waiting, farther, far, quiet={b""}) == ["ab"]
    assert tables(waiting, farther, far, quiet={b"another"}) == []


def test_a_pool_is_quiet_unless_someone_else_has_been_there_lately():
    activity = PoolActivity(PATIENCE)
    a, b, c, elsewhere = *map(ticket, "abc"), ticket("d", pool=b"fast")
    assert activity.quiet_pools([a, b, c, elsewhere], NOW) == {b"", b"fast"}
    assert activity.quiet_pools([a, b, elsewhere], NOW + 1) == {b"fast"}
    assert activity.quiet_pools([a, b], NOW + PATIENCE) == {b""}
    assert activity.quiet_pools([], NOW + PATIENCE + 1) == set()
    assert activity.quiet_pools([a, b], NOW + PATIENCE + 2) == {b""}


def test_an_old_outlier_is_served_before_newcomers_who_suit_each_other():
    outlier = ticket("a", 500, waited=PATIENCE)
    assert tables(ticket("b", 25), ticket("c", 26), outlier) == ["ac"]


def test_flexible_newcomers_are_held_for_an_old_ticket_that_needs_a_large_table():
    old = ticket("a", sizes=(4,), waited=PATIENCE)
    newcomers = [ticket(name, sizes=(2, 4)) for name in "bcd"]
    assert tables(old, *newcomers[:2]) == []
    assert tables(old, *newcomers) == ["abcd"]


def test_an_older_ticket_for_a_small_table_does_not_undo_the_hold_for_a_large_one():
    old = ticket("a", sizes=(2,), waited=2 * PATIENCE), ticket("b", sizes=(4,), waited=PATIENCE)
    newcomers = [ticket(name, sizes=(3, 4)) for name in "cd"]
    assert tables(*old, *newcomers, ticket("e", sizes=(3,))) == []
    assert tables(*old, *newcomers, ticket("e", sizes=(3, 4))) == ["bcde"]


def test_nobody_is_held_for_ever_nor_for_a_table_that_they_do_not_accept():
    old = ticket("a", sizes=(4,), waited=3 * PATIENCE)
    assert tables(old, *(ticket(n, sizes=(2, 4), waited=PATIENCE) for n in "bc")) == ["bc"]
    assert tables(old, ticket("b"), ticket("c")) == ["bc"]


def test_a_returned_ticket_chooses_before_older_ones():
    queue = ticket("a", 22, waited=900), ticket("b", 25), ticket("c", 28, returned=True)
    assert tables(*queue) == ["bc"]


def test_bots_fill_a_table_only_after_the_wait():
    assert tables(ticket("a", sizes=(3,), waited=4999, bots_after=5000)) == []
    assert tables(ticket("a", sizes=(3,), waited=5000, bots_after=5000)) == ["a--"]


def test_people_are_preferred_to_bots():
    assert tables(ticket("a", sizes=(2, 4), bots_after=0), ticket("b")) == ["ab"]


def test_only_those_who_allow_bots_sit_with_them():
    queue = [ticket(name, sizes=(4,), bots_after=0) for name in "ab"]
    assert tables(*queue, ticket("c", sizes=(4,))) == ["ab--"]


QUEUES = st.lists(
    st.fixed_dictionaries(
        {
            "skill": st.integers(0, 50).map(float),
            "sizes": st.sets(st.sampled_from([2, 3, 4]), min_size=1),
            "waited": st.integers(0, 2 * PATIENCE),
            "pool": st.sampled_from([b"x", b"y"]),
            "bots_after": st.none() | st.integers(0, 2 * PATIENCE),
            "returned": st.booleans(),
        }
    ),
    max_size=24,
).map(lambda rows: [ticket(str(number), **row) for number, row in enumerate(rows)])


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(QUEUES)
def test_every_table_honours_its_tickets_and_no_patient_table_is_left_unmade(queue):
    check_pass(queue)


def test_a_queue_of_ten_thousand_is_matched_by_the_same_rules():
    rng, sizes = random.Random(1), [(2,), (3,), (4,), (3, 4), (2, 3, 4)]
    tickets = range(10_000)
    check_pass(
        [
            ticket(str(n), rng.gauss(25, 6), rng.choice(sizes), rng.randrange(2 * PATIENCE))
            for n in tickets
        ]
    )


def check_pass(queue):
    made = match(queue, NOW, PATIENCE)
    seated = {s.player_id for table in made for s in table.candidates}
    assert len(seated) == sum(len(table.candidates) for table in made)
    for table in made:
        first = table.candidates[0]
        assert all(s.pool == first.pool and table.size in s.sizes for s in table.candidates)
        if len(table.candidates) == table.size and first.fill_at is None:
            reach = window(NOW - first.since, PATIENCE)
            assert all(abs(s.skill - first.skill) <= reach for s in table.candidates)
        if len(table.candidates) != table.size:
            assert len(table.candidates) < table.size
            assert all(s.fill_at <= NOW for s in table.candidates)
    left = [s for s in queue if s.player_id not in seated]
    assert all(s.fill_at is None or s.fill_at > NOW for s in left)
    patient = [s for s in left if NOW - s.since >= PATIENCE]
    for one in patient:
        for size in one.sizes:
            assert sum(s.pool == one.pool and size in s.sizes for s in patient) < size
