"""What the tests of `celtree test` share."""

import json

from command import CommandTest, scene


def box(name=None, **keys):
    named = {"name": name} if name else {}
    return {**named, "type": "rect", "width": 4, "height": 4, "fill": "red", **keys}


class GoldenTest(CommandTest):
    def put(self, name, *nodes, **keys):
        return self.write(f"s/{name}.json", scene(*nodes, **keys))

    def update(self, *arguments, code=0):
        return self.celtree("test", "s", "--update", *arguments, code=code)

    def results(self, *arguments, code=0):
        return json.loads(self.celtree("test", "s", "--json", *arguments, code=code).out)

    def outcomes(self, *arguments, code=0):
        return {shot["name"]: shot["outcome"]
                for shot in self.results(*arguments, code=code)["shots"]}

    def files(self, folder="s/golden"):
        top = self.folder / folder
        return sorted(str(path.relative_to(top)) for path in top.rglob("*") if path.is_file())

    def goldens(self, folder="s/golden"):
        return [name for name in self.files(folder) if name.endswith(".png")]

    def stamps(self):
        """Changes whenever a file is rewritten, even with the same bytes."""
        return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns, path.read_bytes())
                for path in (self.folder / "s/golden").iterdir()}
