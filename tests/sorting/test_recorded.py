from rpsanalysis import sorting


def test_the_record_of_java_matches_our_java():
    table = sorting.real_sorts().by_length.query("sort == 'Java'")
    for _, length, hands, complained, adjacent_sorted in table.to_numpy():
        done = sorting.sort_hands(sorting.random_hands(hands, length, seed=length))
        assert (done["threw"].sum(), done["adjacent_sorted"].sum()) == (complained, adjacent_sorted)
