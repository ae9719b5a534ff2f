"""Fails if recognition does worse on the outside photographs than the figures in the model card."""

import argparse
import math
import os
import runpy
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

DATA = os.environ.get("DUELSTATION_TEST_DATA", "")
PHOTOS = Path(DATA, "photos").resolve()
# Still photographs: counts of photographs, or of cards for `found`.
AT_LEAST = {
    "labels.tsv": {
        ("hands", "exact"): 501,
        ("hands", "called"): 495,
        ("scene fan", "found"): 190,
        ("scene fan", "exact"): 13,
        ("scene single", "exact"): 64,
        ("scene none", "exact"): 34,
    },
    "fans/labels.tsv": {("all", "exact"): 45},
}
# Videos: the most hands that may fail to lock rightly, and the most wrong locks in all trials.
MOST_MISSED = {"lit": 3, "lantern": 3, "lantern fans": 2, "floor": 3}
MOST_WRONG_LOCKS = 1
# Trials that share their videos go together, so that each video is made once.
TRIAL_GROUPS = [("floor", "short"), ("lit", "extra"), ("lantern",)]


def check_stills(command, labels):
    """Returns what was measured, and what of it fell short."""
    scorer, live = (runpy.run_path(str(PHOTOS / name)) for name in ("score.py", "live.py"))
    rows = live["read_labels"](PHOTOS / labels)
    reads = scorer["read_all"](command, [(PHOTOS / labels).parent / row["file"] for row in rows])
    totals = defaultdict(Counter)
    for row, read in zip(rows, reads, strict=True):
        for group in scorer["groups_of"](row):
            totals[group].update(scorer["judge"](row["cards"], read))
    lines, failures = [], []
    for (group, figure), least in AT_LEAST[labels].items():
        reached = totals[group][figure]
        total = totals[group]["cards" if figure == "found" else "photos"]
        lines.append(f"{labels}, {group} {figure}: {reached} of {total} ({reached / total:.1%})")
        if reached < least:
            failures.append(f"{labels}, {group} {figure} fell below {least}.")
    lines.append(f"{labels}, sure and wrong: {totals['all']['wrong']}")
    if totals["all"]["wrong"]:
        failures.append(f"{labels} has a reading that is sure and wrong.")
    return lines, failures


def count_locks(live, command, rows, trials):
    hands = "".join(f"{row['cards']}\n" for row in rows)
    scores = live["ask"]([*command, "score"], len(rows), hands)
    truth = {row["path"]: score["hand"] for row, score in zip(rows, scores, strict=True)}
    totals = defaultdict(Counter)
    for name in trials:
        trial = live["TRIALS"][name]
        for row, lock in live["watch"](command, rows, trial):
            locked = lock["cards"] is not None
            may_lock = locked and not trial.more_due
            right = may_lock and live["is_right"](lock, row["cards"], truth[row["path"]])
            totals[name].update(videos=1, right=right, wrong=locked and not right)
            if row["scene"] == "fan":
                totals[f"{name} fans"].update(videos=1, right=right)
    return totals


def check_locks(totals, every):
    lines, failures = [], []
    for group, most_of_all in MOST_MISSED.items():
        most = math.ceil(most_of_all / every)
        right, videos = totals[group]["right"], totals[group]["videos"]
        lines.append(f"live, {group}: {right} of {videos} right ({right / videos:.1%})")
        if videos - right > most:
            failures.append(f"live, {group} missed more than {most}.")
    wrong = sum(total["wrong"] for total in totals.values())
    lines.append(f"live, wrong locks in all trials: {wrong}")
    if wrong > MOST_WRONG_LOCKS:
        failures.append(f"More than {MOST_WRONG_LOCKS} locks were wrong.")
    return lines, failures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", help="another installed duelstation, to check instead")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="film every Nth hand")
    args = parser.parse_args()
    if not (DATA and PHOTOS.is_dir()):
        print("Accuracy is not checked: DUELSTATION_TEST_DATA names no folder with photos in it.")
        return 0
    command = [args.command] if args.command else [sys.executable, "-m", "duelstation"]
    live = runpy.run_path(str(PHOTOS / "live.py"))
    rows = live["hands"]([PHOTOS / labels for labels in AT_LEAST])[:: args.every]
    with ThreadPoolExecutor() as pool:
        stills = [pool.submit(check_stills, command, labels) for labels in AT_LEAST]
        counts = pool.map(lambda trials: count_locks(live, command, rows, trials), TRIAL_GROUPS)
        totals = {group: total for count in counts for group, total in count.items()}
    results = [*(job.result() for job in stills), check_locks(totals, args.every)]
    print("\n".join(line for lines, _ in results for line in lines))
    return "\n".join(failure for _, failures in results for failure in failures) or 0


if __name__ == "__main__":
    sys.exit(main())
