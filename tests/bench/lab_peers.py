"""The peers of the Lab's benchmark. Usage: lab_peers.py WORK [ARGUMENT].... Prints one figure to compare."""

import sys


def trials():
    import numpy

    kills = numpy.random.default_rng(1).geometric(1 / 10_000, 20_000_000)
    return kills.mean(), numpy.median(kills)


def picks(weights):
    import numpy

    weights = numpy.array(weights.split(","), dtype=float)
    picked = numpy.random.default_rng(1).choice(len(weights), 100_000_000, p=weights / weights.sum())
    return numpy.bincount(picked)


def keep_highest():
    import icepool

    return [float(icepool.d20.highest(100, 50).mean())]


def dice_sum():
    import icepool

    return [float((100 @ icepool.d100).mean())]


def xlogfile(path):
    import collections
    import re

    fields = re.compile(rb"[\t:]death=([^\t:]*).*?[\t:]turns=(\d+)")
    turns = collections.Counter()
    ascended = 0
    with open(path, "rb") as lines:
        for line in lines:
            if game := fields.search(line):
                turns[int(game[2])] += 1
                ascended += game[1] == b"ascended"
    return ascended, len(turns)


def peak_megabytes(*command):
    """Not a peer: the memory that a command takes, on Linux."""
    import resource
    import subprocess

    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return [resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024]


if __name__ == "__main__":
    print(globals()[sys.argv[1]](*sys.argv[2:])[0])
