import numpy as np

import rpsanalysis as rps


def test_the_sample_is_a_seeded_guide():
    assert rps.read_guide(rps.SAMPLE).equals(rps.random_guide(2500, seed=2022))


def test_random_guides_are_as_skewed_as_real_ones():
    counts = [np.sort(rps.tally(rps.random_guide(seed=s)), axis=None) for s in range(300)]
    real = [0.020, 0.032, 0.044, 0.061, 0.081, 0.102, 0.141, 0.203, 0.317]
    assert np.allclose(np.mean(counts, axis=0) / 2500, real, atol=0.025)
