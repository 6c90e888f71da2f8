"""Runs the command under caps on memory and processor time, so that a runaway fails its test."""

import os
import shutil
import subprocess

from command import CELTREE, SOURCE, CommandTest, has

# Sanitizers reserve terabytes of addresses, and are many times slower.
SANITIZED = "-fsanitize" in os.environ.get("CFLAGS", "")
MEMORY, SECONDS = 1 << 30, 200 if SANITIZED else 10


def cap(file_size=None):
    import resource  # Windows has none.

    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    if not SANITIZED:
        # Unlike a cap on addresses, this ignores what the allocator reserves for each core.
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    if file_size is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])


CAP = cap if has("limits") else None


def rect(**keys):
    return {"type": "rect", "width": 8, "height": 8, **keys}


def clip(duration=1, node="", name="x"):
    track = {"node": node, "property": name, "keys": [[0, 0], [duration, 9]]}
    return {"go": {"duration": duration, "tracks": [track]}}


class CappedTest(CommandTest):
    def celtree(self, *arguments, **options):
        return super().celtree(*arguments, **{"preexec_fn": CAP, **options})

    def attempt(self, *arguments, **options):
        """For any exit code, and streams of the caller's. Messages are text in `stderr`."""
        return subprocess.run([CELTREE, *arguments], cwd=self.folder, preexec_fn=CAP, timeout=600,
                              stderr=subprocess.PIPE, text=True, **options)

    def copy_assets(self, name="."):
        shutil.copytree(SOURCE / "tests/support/assets", self.folder / name, dirs_exist_ok=True,
                        copy_function=shutil.copyfile)
        for folder, _, _ in os.walk(self.folder / name):
            os.chmod(folder, 0o755)

    def refused(self, words, *arguments, **options):
        with self.subTest(arguments=arguments):
            run = self.celtree(*arguments, code=2, **options)
            self.assertRegex(run.err + run.out, words)

    def scene_refused(self, words, content, *options):
        self.write("bad.json", content)
        self.refused(words, "render", "bad.json", "-o", "out/", *options)
        self.assertEqual(list(self.folder.glob("out/*")), [])
