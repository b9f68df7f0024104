"""How smooth the page is at 300 x 300, in headless Chromium with no GPU."""
import json
import shutil
import subprocess

from common import HERE, build_dir, report, serving

FRAME_MS = 1000 / 60
ROOT = HERE.parents[1]


def main() -> None:
    if not (shutil.which("node") and shutil.which("chromium") and (ROOT / "tests/node_modules").is_dir()):
        print("  skipped: needs Node.js, Chromium and `npm --prefix tests ci`")
        return
    with serving(build_dir() / "mazed") as (_, url):
        figures = json.loads(subprocess.check_output(["node", ROOT / "tests/browser/smoothness.js", url]))
    for name, frames in figures.items():
        cpu = frames["cpu_ms"]
        report(f"300 x 300, {name}: main-thread CPU a frame", f"{cpu:.1f} ms", "< 16.7 ms", cpu < FRAME_MS)
        report("  between frames, median and p95", f"{frames['median_ms']:.1f}, {frames['p95_ms']:.1f} ms")


if __name__ == "__main__":
    main()
