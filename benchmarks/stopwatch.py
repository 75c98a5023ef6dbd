"""Runs a command, and prints its seconds and peak megabytes unless it had to be stopped.

Usage: stopwatch.py TIMEOUT COMMAND...
"""

import resource
import signal
import subprocess
import sys
import time

if __name__ == "__main__":
    started = time.perf_counter()
    process = subprocess.Popen(sys.argv[2:], stdout=subprocess.DEVNULL)
    # An alarm, because wait(timeout) polls, and would add up to 50 ms.
    signal.signal(signal.SIGALRM, lambda *_: process.terminate())
    signal.setitimer(signal.ITIMER_REAL, float(sys.argv[1]))
    status = process.wait()
    seconds = time.perf_counter() - started
    signal.setitimer(signal.ITIMER_REAL, 0)
    if status == 0:
        print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
    sys.exit(status != 0 and seconds < float(sys.argv[1]))
