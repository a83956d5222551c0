"""Runs every benchmark, ours beside the peers first: `python -m benchmarks`. Use a quiet machine."""

import subprocess
import sys

for name in ("peers", "runs", "tables", "pictures", "page", "drag", "hall", "memory"):
    print(f"\n## {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
