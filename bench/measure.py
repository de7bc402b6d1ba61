"""Runs a command and writes its wall time, CPU time and peak memory as JSON to standard error's last line."""
import json
import os
import subprocess
import sys
import time

began = time.monotonic()
child = subprocess.Popen(sys.argv[1:])
_, status, usage = os.wait4(child.pid, 0)
figures = {"wall": time.monotonic() - began, "cpu": usage.ru_utime + usage.ru_stime, "peakMb": usage.ru_maxrss / 1024}
print("\n" + json.dumps(figures), file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
