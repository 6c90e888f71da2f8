"""Far-out numbers are drawn soon or refused by a limit's name, and never spoil other nodes."""

import copy
import json

from capped import CappedTest, rect
from command import SOURCE, scene

FAR_OUT = (1e-320, 1e-160, 1e-7, 4e4, 9e6, 3e9, -3e9, 1e19, 1e160, 1.7e308, -1.7e308)
WITNESS = rect(x=24, y=16, fill="#123456", zIndex=1e6)


def numbers_in(value, path=()):
    if isinstance(value, (dict, list)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers_in(item, (*path, key))
    elif isinstance(value, (int, float)) and not isinstance(value, bool):
        yield path


def changed(value, path, number):
    holder = value = copy.deepcopy(value)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = number
    return value


class Extremes(CappedTest):
    def setUp(self):
        super().setUp()
        self.copy_assets()

    def draw_or_refuse(self, nodes, *options, size=32):
        """Gives the messages of those that are refused."""
        names = [self.write(f"{index}.json", scene(node, WITNESS, width=size, height=size)).name
                 for index, node in enumerate(nodes)]
        run = self.attempt("render", *names, "-o", "out/", *options)
        errors = [line for line in run.stderr.splitlines() if "warning" not in line]
        self.assertEqual(run.returncode, 2 if errors else 0, run.stderr)
        for index, node in enumerate(nodes):
            error = [line for line in errors if f" {index}.json" in line]
            if error:
                self.assertRegex(error[0], "limit|expected|outside its", node)
            else:
                self.assertEqual(self.image(f"out/{index}.png").getpixel((28, 20)),
                                 (0x12, 0x34, 0x56, 255), node)
        return errors

    def test_each_number_of_each_kind_of_node(self):
        for file in sorted((SOURCE / "tests/fuzz/seeds/scene").iterdir()):
            root = json.loads(file.read_text("utf-8"))["root"]
            for node in root.get("children", [root]):
                for path in numbers_in(node) if node.get("type") != "camera" else ():
                    if path == ("zIndex",):
                        continue
                    with self.subTest(file=file.name, path=path):
                        nodes = [changed(node, path, number) for number in FAR_OUT]
                        self.draw_or_refuse(nodes)
                        self.draw_or_refuse(nodes, "--cairo-only")

    def each_alone(self, *nodes):
        for node in nodes:
            with self.subTest(str(node)[:300]):
                self.draw_or_refuse([node], size=512)

    def test_huge_blurs_and_shadows(self):
        vast = rect(x=-1e9, y=-1e9, width=2e9, height=2e9)
        tower = vast
        for _ in range(30):
            tower = {"blur": 1e9, "children": [tower]}
        self.each_alone({**vast, "blur": 1e9}, {**vast, "shadow": {"blur": 1e9}},
                        {**vast, "shadow": {"blur": 4, "offsetX": 1e5, "offsetY": -1e8}}, tower)

    def test_huge_fonts_and_texts(self):
        text = {"type": "text", "y": 200, "text": "Wide 😀 text", "stroke": "red", "fill": "blue"}
        self.each_alone(*({**text, "font": f"{size}px serif"}
                          for size in ("1e-9", "9999", "1e9", "1e300")),
                        {**text, "font": "1e300px serif", "shrink": True, "width": 50,
                         "height": 50},
                        {**text, "text": "m" * 50000},
                        {**text, "text": "word " * 10000, "width": 99},
                        {**text, "text": "\n" * 50000}, {**text, "text": "a" + "\u0301" * 49999},
                        {**text, "text": "<span size='9'>a" * 2000 + "</span>" * 2000,
                         "markup": True},
                        {**text, "text": "<img/>" * 8000, "markup": True,
                         "inlineImage": "tile.png"})

    def test_huge_line_widths_and_dash_counts(self):
        ring = {"type": "ellipse", "width": 500, "height": 400, "stroke": "red", "lineCap": "round"}
        self.each_alone(*({**ring, "lineWidth": width, "lineDash": dashes}
                          for width in (1, 300, 1999, 1e5, 1e12)
                          for dashes in ([], [1], [0.05], [0.005], [1e-9], [0, 1e-300],
                                         [0.1] * 256)))

    def test_a_curved_stroke_stretched_without_measure(self):
        self.each_alone(*(rect(radius=3, stroke="red", lineWidth=2, rotation=0.2, scaleY=scale)
                          for scale in (1e6, -1e19, 1e100)))

    def test_dashes_are_limited_sooner_where_they_overlap(self):
        ring = {"type": "ellipse", "width": 30, "height": 30, "stroke": "red", "lineDash": [0.01]}
        self.assertEqual(self.draw_or_refuse([{**ring, "lineWidth": 1}]), [])
        self.assertRegex(self.draw_or_refuse([{**ring, "lineWidth": 99}])[0],
                         "limit of 100000 dashes.*2000")

    def test_a_font_size_that_overflows(self):
        self.scene_refused("font: expected",
                           scene({"type": "text", "text": "a", "font": "1e308em a"}))

    def test_huge_tile_counts(self):
        pattern = {"type": "pattern", "image": "tile.png"}
        self.each_alone(*({**node, "width": 1e12, "height": 1e12, "scaleX": scale, "scaleY": scale,
                           "rotation": 0.1, "smoothing": "high"}
                          for node in ({"type": "sprite", "image": "tile.png", "tiled": True},
                                       rect(fill=pattern))
                          for scale in (1, 1e-3, 1e-9)))

    def test_huge_gradients(self):
        stops = [[index / 4096, ("red", "blue")[index % 2]] for index in range(4096)]
        self.each_alone(*(rect(width=512, height=512, fill={**paint, "stops": stops}) for paint in (
            {"type": "linear", "from": [0, 0], "to": [500, 400]},
            {"type": "radial", "from": [9, 9, 0], "to": [9, 9, 600]},
            {"type": "conic", "center": [99, 99]})))
