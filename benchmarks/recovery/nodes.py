"""What the loss of a node costs, on the test cluster. docs/benchmarks.md gives the command and the method."""

import argparse
import random
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from oarlock.demo import lay_out_digits
from support.cluster import cluster_values, installed
from support.nodes import CONVNET, ONE_POD_A_NODE, Node, further_nodes, submitted

FAULTS = {"power": ("A power cut", Node.cut_power), "cable": ("A cut cable", Node.cut_cable)}
COLUMNS = ("The node is named, s", "The next step, s", "Work redone, s")


def next_report(job):
    step = job.now.step
    return job.until(lambda job: job.step > step, "a report").step, time.monotonic()


def lose_node(job, node, fault):
    """Returns the COLUMNS. The fault comes at a random point between two restore points."""
    number = len(job.now.attempts)
    first_step, began = next_report(job)
    job.await_stored_restore_point()
    time.sleep(random.uniform(2, 15))
    last_step, reported = next_report(job)
    steps_per_second = (last_step - first_step) / (reported - began)
    fault(node)
    struck = time.monotonic()
    job.until(lambda job: node.name in (job.attempts[number - 1].message or ""), "the node to be named")
    named = time.monotonic()
    resumed_from = job.await_training(number + 1)[-1].first_step
    redone = max(0, (last_step - resumed_from) / steps_per_second + struck - reported)  # good to about a second
    return named - struck, time.monotonic() - struck, redone


def with_a_spare(namespace, client, spec, name, repeats):
    """The faults strike a worker and rank 0 in turn. A lost node stays away, so each has a spare of its own."""
    title, fault = FAULTS[name]
    with further_nodes(2 + repeats), submitted(namespace, client, spec) as job:
        job.await_training(1)
        for repeat in range(repeats):
            yield f"{title}, with a spare node", lose_node(job, job.node_of(1 - repeat % 2), fault)


def elastic(namespace, client, spec, repeats):
    for repeat in range(repeats):
        with further_nodes(2), submitted(namespace, client, spec | {"minNodes": 1}) as job:
            job.await_training(1)
            node = job.node_of(1 - repeat % 2)
            yield "Shrinking after a power cut", lose_node(job, node, Node.cut_power)
            node.boot()
            booted = time.monotonic()
            job.until(lambda job: job.attempts[1].ended_at, "the job to stop and grow", seconds=900)
            stopped = time.monotonic()
            _, shrunk, grown = job.await_training(3)
            assert (grown.placement.nodes, grown.first_step) == (2, shrunk.last_step)
            yield "Growing, from the node's return", (None, time.monotonic() - booted, 0)
            yield "Growing, from the stop", (None, time.monotonic() - stopped, 0)


def spread(values):
    return "" if None in values else f"{median(values):.1f} ({min(values):.1f} to {max(values):.1f})"


def main():
    parts = [*FAULTS, "elastic"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    results = defaultdict(list)
    with installed(cluster_values(), *ONE_POD_A_NODE) as namespace, namespace.connect() as client:
        with TemporaryDirectory() as folder:
            lay_out_digits(Path(folder))
            on = (namespace, client, CONVNET | {"dataset": client.push_dataset(Path(folder)), "nodes": 2})
        for name in arguments.only:
            runs = elastic(*on, arguments.repeats) if name == "elastic" else with_a_spare(*on, name, arguments.repeats)
            for title, seconds in runs:
                print(f"{title}:", *(f"{value:.1f}" for value in seconds if value is not None), flush=True)
                results[title].append(seconds)
    print(f"\n| | {' | '.join(COLUMNS)} |\n|---|---|---|---|")
    for title, rows in results.items():
        print(f"| {title} | {' | '.join(spread(column) for column in zip(*rows, strict=True))} |")


if __name__ == "__main__":
    main()
