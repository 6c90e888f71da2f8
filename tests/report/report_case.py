"""What the tests of reports share."""

import json
import os
import random
import re
import subprocess

from command import CELTREE, CommandTest, scene
from PIL import Image

LFS_POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 99\n"


def box(name="box", **keys):
    return {"name": name, "type": "rect", "width": 4, "height": 4, "fill": "red", **keys}


def noise(side, seed):
    return Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(3 * side * side))


class ReportTest(CommandTest):
    def put(self, name, *nodes, **keys):
        return self.write(f"s/{name}.json", scene(*nodes, **keys))

    def block(self, report, name):
        page = (self.folder / report / "index.html").read_text("utf-8")
        return json.loads(re.search(rf'(?s)json" id="{name}">(.*?)</script>', page)[1])

    def files(self, folder):
        top = self.folder / folder
        return {str(path.relative_to(top)): path.read_bytes()
                for path in top.rglob("*") if path.is_file()}

    def shell(self, command, folder="."):
        path = f"{os.path.dirname(CELTREE)}:{os.environ['PATH']}"
        run = subprocess.run(command, shell=True, capture_output=True, cwd=self.folder / folder,
                             env={**os.environ, "PATH": path})
        self.assertEqual(run.returncode, 0, (command, run.stdout, run.stderr))
