"""`mazed solve` beside the textbook search, in CPU time, on the hardest judge-size cases."""
import resource
import statistics
import subprocess

from common import build_dir, cases, judge_text, report

REPEATS = 100  # one pass is over too soon to time


def cpu_seconds(command, text, expected):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert output.decode().split() == expected, f"{command[0]} gave a wrong answer"
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    hard = cases("judge-hard")
    problems, answers = [case["problem"] for case in hard], [case["answer"] for case in hard]
    classic = cpu_seconds([build_dir() / "tests/bench/classic/bench_classic"], judge_text(problems), answers)
    text = judge_text(problems * REPEATS)
    report("textbook search, a judge-hard case", f"{classic / len(hard) * 1e6:,.0f} us")
    for label, flags in ("one worker", ["--workers", "1"]), ("every core", []):
        command = [build_dir() / "mazed", "solve", *flags]
        mazed = statistics.median(cpu_seconds(command, text, answers * REPEATS) for _ in range(5)) / REPEATS
        report(f"mazed solve on {label}: {mazed / len(hard) * 1e6:.2f} us; times less CPU",
               f"{classic / mazed:,.0f}", "2,500", classic / mazed >= 2500)


if __name__ == "__main__":
    main()
