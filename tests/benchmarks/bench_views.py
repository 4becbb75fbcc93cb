"""Frames a second and the time to answer a hover, with 100,000 points a panel and software GL."""

# Peers: numpy
import json
import os

from harness import time_program

if __name__ == "__main__":
    os.environ["LIBGL_ALWAYS_SOFTWARE"] = "1"
    for methods in ([], ["coral", "ils"]):
        found = json.loads(time_program("view-speed", *methods, repeats=1).result)
        drawer = "VTK" if found["opengl"] else "no OpenGL"
        print(
            f"{found['panels']} x 100,000 points ({drawer}): "
            f"{found['frames']:.0f} frames a second; "
            f"slowest hover {1000 * found['hover']:.1f} ms",
            flush=True,
        )
