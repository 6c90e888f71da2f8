"""Files whose nodes draw from the file itself, when there is none: Aseprite and SVG on stdin."""

from ase_file import GREEN, walker
from command import CommandTest

SVG = b'<svg width="4" height="2"><circle cx="2" cy="1" r="1" fill="red"/></svg>'


class Stdin(CommandTest):
    def test_it_draws_as_the_file_does(self):
        self.write("stdin.svg", "not this")
        for name, content in ("a.ase", walker()), ("a.svg", SVG):
            self.write(name, content)
            for output in "out.apng" if name == "a.ase" else "out.png", "out.svg":
                self.celtree("render", name, "-o", output, "--scale", 9)
                want = (self.folder / output).read_bytes()
                self.celtree("render", "-", "-o", output, "--scale", 9, stdin=content)
                self.assertEqual((self.folder / output).read_bytes(), want)

    def test_diff_compares_it_with_a_file(self):
        self.write("a.ase", walker())
        self.celtree("diff", "-", "a.ase", stdin=walker())
        self.assertIn("hat", self.celtree("diff", "-", "a.ase", stdin=walker(GREEN), code=1).out)

    def test_it_cannot_be_converted(self):
        run = self.celtree("convert", "-", "-o", "a.json", stdin=walker(), code=2)
        self.assertIn("must be read from a file", run.err)
