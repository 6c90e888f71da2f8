"""What a game needs of celtree pack: its names, its kinds of page and its artists' files."""

import plistlib
import struct
import sys
from xml.etree import ElementTree

import numpy
from PIL import Image, ImageCms

from command import SOURCE, chunk
from test_pack import PackTest, framed, noise, sliding

sys.path.append(str(SOURCE / "tests/aseprite"))
import ase_file as ase  # noqa: E402

RED, GREEN, BLUE, BLACK = ase.RED, ase.GREEN, ase.BLUE, (0, 0, 0, 255)


def solid(colour, size=(4, 4)):
    return Image.new("RGBA", size, colour)


def glow(side=96):
    """Thousands of colours, which fade from an opaque middle to clear corners."""
    y, x = numpy.mgrid[:side, :side] / side
    alpha = numpy.clip(2 - 4 * numpy.hypot(x - .5, y - .5), 0, 1)
    return Image.fromarray((255 * numpy.dstack([x, y, x * y, alpha])).astype("uint8"))


def premultiplied(image):
    values = numpy.asarray(image.convert("RGBA"), float)
    return numpy.dstack([values[..., :3] * values[..., 3:] / 255, values[..., 3]])


def fighter():
    """Three frames with a hidden layer, two tags, and a hitbox that is gone in the last."""
    note = ase.chunk(0x2020, struct.pack("<I", 3) + ase.string('a"b') + bytes(RED))
    return ase.document(
        (4, 2),
        [ase.layer("body"), ase.layer("gear", kind=ase.GROUP), ase.layer("sword", level=1),
         ase.layer("guide", flags=0), ase.cel(0, [RED]), ase.cel(2, [BLUE], x=1),
         ase.cel(3, [GREEN], x=3), ase.tags(("hit", 0, 1, 0, 0), ("rest", 2, 2, 0, 0)),
         ase.region("box", (0, 1, 0, 1, 1), (1, 2, 0, 2, 1), (2, 0, 0, 0, 0)), note],
        [ase.cel(0, [RED]), ase.cel(2, [BLUE], x=2)], [ase.cel(0, [RED], y=1)])


class GameTest(PackTest):
    def names(self, *arguments):
        self.pack(*arguments)
        return list(self.json()["frames"])

    def sprite(self, name, page="out/sheet.png"):
        frame = self.json()["frames"][name]
        x, y, width, height = frame["frame"].values()
        kept = frame["spriteSourceSize"]
        return framed(self.image(page).crop((x, y, x + width, y + height)),
                      tuple(frame["sourceSize"].values()), (kept["x"], kept["y"]))

    def visible(self, name):
        return [pixel for pixel in zip(*[iter(self.sprite(name).tobytes())] * 4) if pixel[3]]

    def regions(self, name="sheet.atlas"):
        """The name and the fields of the page, and then of each region."""
        found = []
        for line in self.text(name).splitlines():
            key, colon, value = line.strip().partition(": ")
            if colon:
                found[-1][1][key] = value
            else:
                found.append((key, {}))
        return found


class Names(GameTest):
    def test_each_field(self):
        self.write_noise("ui/ok.png", "top.png")
        for template, names in {"{path}": ["top", "ui/ok"], "{stem}.{ext}": ["top.png", "ok.png"],
                                "{dir}/x-{stem}": ["x-top", "ui/x-ok"],
                                "{{{stem}}}_{frame}.png": ["{top}.png", "{ok}.png"]}.items():
            self.assertEqual(self.names("art", "--name", template), names)

    def test_frames_of_one_file_stay_apart_and_animated(self):
        self.write("f.ase", fighter())
        self.assertEqual(self.names("f.ase", "--name", "{path}"), ["f_0000", "f_0001", "f_0002"])
        self.assertEqual(self.names("f.ase", "--name", "{stem} {frame01}.{extension}"),
                         ["f 01.ase", "f 02.ase", "f 03.ase"])
        self.pack("f.ase", "--name", "{tag}/{tagframe:2}")
        self.assertEqual(self.json()["animations"],
                         {"hit": ["hit/00", "hit/01"], "rest": ["rest/00"]})
        self.write("s.json", sliding(go=True))
        self.assertEqual(self.names("s.json", "--fps", 2, "--name", "{path}"),
                         ["s/go_0000", "s/go_0001"])

    def test_a_bad_template_or_a_clash_leaves_the_old_sheet(self):
        self.write_noise("a/x.png", "b/x.png")
        self.pack("art")
        before = self.outputs()
        for template, words in {"{stem}": "a/x.png.*b/x.png", "{pth}": "{pth}.*{path}",
                                "{path": "expected", "{tag}": "a/x.png.*no name"}.items():
            self.assertRegex(self.pack("art", "--name", template, code=2).err, words)
        self.assertEqual(self.outputs(), before)

    def test_numbered_stills_stay_stills_through_a_repack(self):
        self.write_noise("tile_1.png", "tile_2.png")
        for form, file in ("json", "s.json"), ("libgdx", "s.atlas"):
            self.celtree("pack", "art", "--no-animations", "--format", form, "-o", "s.png")
            self.pack(file)
            self.assertEqual(self.json()["animations"], {})

    def test_libgdx_gets_indexes_filter_and_wrap_and_a_repack_keeps_them(self):
        self.write_noise("coin_9.png", "coin_10.png", "run1.png", "run2.png")
        self.pack("art", "--format", "libgdx", "--name", "{path}", "--filter", "nearest",
                  "--wrap", "xy")
        (_, page), *regions = self.regions()
        self.assertEqual((page["filter"], page["repeat"]), ("Nearest, Nearest", "xy"))
        self.assertEqual([(name, fields.get("index")) for name, fields in regions],
                         [("coin", "9"), ("coin", "10"), ("run1", None), ("run2", None)])
        self.celtree("pack", "out/sheet.atlas", "--format", "libgdx", "-o", "again/sheet.png")
        self.assertEqual(self.outputs("again"), self.outputs())


class Pages(GameTest):
    def test_webp_is_lossless_unless_asked_and_is_known_as_a_page(self):
        for image in glow(), glow().convert("RGB"):
            self.write("art/a.png", image)
            for quality, error in ((), 0), (("--quality", 80), 2):
                for _ in range(2):
                    self.celtree("pack", "art", "--no-trim", *quality, "-o", "art/s.webp")
                self.assertEqual(list(self.json(self.folder / "art/s.json")["frames"]), ["a.png"])
                self.assertEqual(Image.open(self.folder / "art/s.webp").format, "WEBP")
                difference = premultiplied(self.image("art/s.webp")) - premultiplied(image)
                self.assertLessEqual(abs(difference).mean(), error)

    def test_a_palette_is_exact_when_the_colours_fit(self):
        for count in 2, 3, 16, 256:
            colours = [(i, 255 - i, 7, 1 + i % 255) for i in range(count - 1)] + [(0, 0, 0, 0)]
            image = Image.frombytes("RGBA", (count, 3), bytes(sum(colours * 3, ())))
            self.write("a.png", image)
            self.pack("a.png", "--no-trim", "--colors", count)
            self.assertEqual(Image.open(self.folder / "out/sheet.png").mode, "P")
            self.assertEqual(premultiplied(self.image("out/sheet.png")).tolist(),
                             premultiplied(image).tolist())

    def test_more_colours_come_close_and_stay_opaque_or_clear(self):
        self.write("a.png", glow())
        for count, decibels in (256, 34), (16, 21):
            self.pack("a.png", "--no-trim", "--colors", count)
            page = self.image("out/sheet.png")
            self.assertLessEqual(len(page.getcolors()), count)
            got, want = premultiplied(page), premultiplied(glow())
            self.assertGreater(10 * numpy.log10(255 ** 2 / ((got - want) ** 2).mean()), decibels)
            for alpha in 0, 255:
                self.assertTrue((got[want[..., 3] == alpha][:, 3] == alpha).all(), (count, alpha))

    def test_premultiplied_pages_are_declared_and_unpack_again(self):
        self.write("a.png", solid((255, 128, 0, 128)))
        for form, file, says in (
                ("json", "json", lambda: self.json()["meta"]["premultipliedAlpha"]),
                ("phaser", "json", lambda: self.json()["textures"][0]["premultipliedAlpha"]),
                ("libgdx", "atlas", lambda: self.regions()[0][1]["pma"] == "true"),
                ("starling", "xml",
                 lambda: ElementTree.fromstring(self.text("sheet.xml")).get("pma") == "true"),
                ("plist", "plist", lambda: plistlib.loads(
                    self.text("sheet.plist").encode())["metadata"]["premultiplyAlpha"])):
            self.pack("a.png", "--premultiply", "--format", form)
            self.assertIs(says(), True)
            self.assertEqual(self.image("out/sheet.png").getpixel((1, 1)), (128, 64, 0, 128))
            self.celtree("unpack", f"out/sheet.{file}", "-o", form)
            self.assertEqual(self.image(f"{form}/a.png").getpixel((1, 1)), (255, 128, 0, 128))
        self.pack("a.png", "--premultiply", "--format", "css", code=2)

    def test_sides_are_multiples_within_the_page_size(self):
        self.write_noise(*[f"{chr(97 + i)}.png" for i in range(20)], side=13)
        for more in (), ("--grid", 3), ("--rotate",):
            self.pack("art", "--multiple-of", 12, "--max-size", 59, *more)
            for page in (self.folder / "out").glob("*.png"):
                self.assertLessEqual(set(self.image(page).size), {24, 36, 48})
            self.assertEqual(self.sprite("a.png").tobytes(), noise(13, 13, "a.png").tobytes())
        self.pack("art", "--multiple-of", 12, "--power-of-two", code=2)

    def test_sprites_of_different_profiles_become_srgb(self):
        self.write("art/plain.png", solid((128, 128, 128, 255)))
        plain = (self.folder / "art/plain.png").read_bytes()
        self.write("art/linear.png",
                   plain[:33] + chunk(b"gAMA", struct.pack(">I", 100000)) + plain[33:])
        solid((128, 128, 128, 255)).save(self.folder / "art/tagged.png", icc_profile=(
            ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()))
        self.pack("art")
        greys = [self.visible(f"{name}.png")[0][0] for name in ("plain", "linear", "tagged")]
        self.assertEqual(greys, [128, 188, 128])

    def test_only_files_that_change_are_written(self):
        def identities():
            return {file.name: file.stat().st_ino for file in (self.folder / "out").iterdir()}

        self.write("a.png", solid(RED))
        self.pack("a.png")
        before = identities()
        self.pack("a.png")
        self.assertEqual(identities(), before)
        self.write("a.png", solid(BLUE))
        self.pack("a.png")
        self.assertEqual([name for name in before if identities()[name] != before[name]],
                         ["sheet.png"])


class Images(GameTest):
    def nine_patch(self):
        image = framed(noise(10, 8), (12, 10), (1, 1))
        for box in (3, 0, 8, 1), (0, 2, 1, 5), (2, 9, 11, 10):
            image.paste(BLACK, box)
        return image

    def test_a_nine_patch_loses_its_guides_and_keeps_what_they_say(self):
        self.write("art/button.9.png", self.nine_patch())
        self.pack("art", "--format", "libgdx", "--name", "{path}")
        name, fields = self.regions()[1]
        self.assertEqual((name, fields["split"], fields["pad"]),
                         ("button", "2, 3, 1, 4", "1, 0, -1, -1"))
        self.assertEqual(self.image("out/sheet.png").tobytes(), noise(10, 8).tobytes())
        self.pack("art", "--scale", 2)
        self.assertEqual(self.json()["frames"]["button.png"]["borders"],
                         {"left": 4, "top": 2, "right": 6, "bottom": 8})

    def test_a_bad_guide_is_named_but_a_ninth_frame_is_no_nine_patch(self):
        image = self.nine_patch()
        image.putpixel((5, 0), (0, 0, 0, 128))
        self.write("art/a.9.png", image)
        self.assertRegex(self.pack("art", code=2).err, "a.9.png.*black.*5,0")
        self.write("art/a.8.png", image)
        self.assertEqual(self.names("art"), ["a.8.png", "a.9.png"])

    def test_animated_images_give_frames_and_durations(self):
        frames = [solid(colour) for colour in (RED, GREEN, BLUE)]
        for kind in "gif", "png", "webp":
            (self.folder / kind).mkdir()
            frames[0].save(self.folder / kind / f"coin.{kind}", save_all=True, lossless=True,
                           append_images=frames[1:], duration=[50, 120, 300], loop=0)
            for inputs in (f"{kind}/coin.{kind}",), (kind, "--also", "gif"):
                names = self.names(*inputs, "--strict")
                self.assertEqual(self.json()["animations"], {"coin": names})
                self.assertEqual([(self.visible(name)[0], self.json()["frames"][name]["duration"])
                                  for name in names], [(RED, 50), (GREEN, 120), (BLUE, 300)])

    def test_a_grid_is_cut_by_rows_without_its_last_empty_cells(self):
        image = Image.new("RGBA", (11, 9))
        for colour, corner in (RED, (1, 1)), (GREEN, (6, 1)), (BLUE, (1, 5)):
            image.paste(solid(colour, (4, 3)), corner)
        self.write("run.png", image)
        names = self.names("run.png", "--cell", "4x3", "--cell-spacing", 1, "--cell-margin", 1)
        self.assertEqual(self.json()["animations"], {"run": names})
        self.assertEqual(list(map(self.visible, names)), [[RED] * 12, [GREEN] * 12, [BLUE] * 12])
        self.assertRegex(self.pack("run.png", "--cell", "4x3", code=2).err, "run.png.*11x9.*4x3")

    def test_companions_have_the_places_of_their_sprites(self):
        for name in "a", "b", "c":
            self.write(f"art/{name}.png", framed(solid(RED), (8, 8), (3, 1)))
        self.write_noise("a_n.png", "b_n.png")
        self.assertEqual(self.names("art", "--companion", "_n", "--colors", 2, "--premultiply"),
                         ["a.png", "b.png", "c.png"])
        self.assertEqual(self.json()["meta"]["normalMap"], "sheet_n.png")
        maps = noise(8, 8, "a_n.png"), noise(8, 8, "b_n.png"), solid((128, 128, 255, 255), (8, 8))
        for name, whole in zip("abc", maps):
            self.assertEqual(self.sprite(f"{name}.png", "out/sheet_n.png").tobytes(),
                             framed(whole.crop((3, 1, 7, 5)), (8, 8), (3, 1)).tobytes())
        self.pack("art", "--companion", "_n", "--max-size", 4)
        self.assertIn("sheet-2_n.png", self.outputs())
        self.pack("art", "--companion", "_n")
        self.assertEqual(sorted(self.outputs()), ["sheet.json", "sheet.png", "sheet_n.png"])
        self.write("art/c_n.png", solid(RED))
        self.assertRegex(self.pack("art", "--companion", "_n", code=2).err, "c_n.png.*4x4.*8x8")

    def test_a_sheet_is_packed_again_with_its_companion_pages(self):
        for name in "a", "b":
            self.write(f"art/{name}.png", framed(solid(RED, (6, 2)), (8, 8), (1, 3)))
            self.write(f"art/{name}_n.png", solid((9, ord(name), 200, 100), (8, 8)))
        self.celtree("pack", "art", "--companion", "_n", "--premultiply", "--max-size", 6,
                     "--padding", 3, "-o", "old/s.png")
        self.assertEqual(self.names("old/s.json", "old/s-1_n.png", "--companion", "_n"),
                         ["a.png", "b.png"])
        for name in "a", "b":
            self.assertEqual(self.sprite(f"{name}.png", "out/sheet_n.png").getpixel((1, 3)),
                             (9, ord(name), 200, 100))
        self.write("old/s_n.png", solid(RED, (9, 9)))
        self.assertRegex(self.pack("old/s.json", "--companion", "_n", code=2).err,
                         "s_n.png.*9x9.*6x2")


class Aseprite(GameTest):
    def setUp(self):
        super().setUp()
        self.write("f.ase", fighter())

    def test_layers_are_split(self):
        names = self.names("f.ase", "--split-layers")
        self.assertEqual(names, [f"f/{layer}_000{i}.png" for layer in ("body", "gear/sword")
                                 for i in range(3)])
        self.assertEqual(list(map(self.visible, names)), [[RED]] * 3 + [[BLUE]] * 2 + [[]])
        self.assertEqual(self.json()["animations"]["gear/sword/hit"], names[3:5])

    def test_layers_are_chosen_and_ignored(self):
        for words, colours in {"--layer body": [RED], "--layer gear": [BLUE],
                               "--layer sword --layer guide": [BLUE, GREEN],
                               "--layer g* --fps 10": [BLUE],
                               "--ignore-layer gear/sword": [RED]}.items():
            self.pack("f.ase", *words.split())
            self.assertEqual(self.visible("f_0000.png"), colours, words)
        self.assertIn('layer "hat"', self.pack("f.ase", "--layer", "hat", code=2).err)

    def test_tags_are_chosen_and_ignored(self):
        self.assertEqual(self.names("f.ase", "--tag", "hit"), ["f_0000.png", "f_0001.png"])
        self.assertEqual(list(self.json()["animations"]), ["hit"])
        self.assertEqual(self.names("f.ase", "--ignore-tag", "h*"), ["f_0002.png"])
        self.assertIn('tag "run"', self.pack("f.ase", "--tag", "run", code=2).err)

    def test_slices_alone(self):
        self.write("ui.ase", ase.buttons())
        self.assertEqual(self.names("ui.ase", "--slices-only", "--name", "{slice}"),
                         ["button", "icon"])
        self.assertEqual(self.visible("icon"), [BLUE, BLUE])
        self.assertEqual(self.names("f.ase", "--slices-only", "--name", "{slice}-{frame}"),
                         ["box-0", "box-1"])

    def test_hitboxes_are_scaled_and_survive_a_repack(self):
        self.pack("f.ase", "--format", "aseprite", "--scale", 2, "--strict")
        boxes = [(2, 0, 2, 2), (4, 0, 4, 2), (0, 0, 0, 0)]
        slices = [{"name": "box", "color": "#ff0000ff", "data": 'a"b', "keys": [
            {"frame": i, "bounds": dict(zip("xywh", box))} for i, box in enumerate(boxes)]}]
        self.assertEqual(self.json()["meta"]["slices"], slices)
        self.celtree("pack", "out/sheet.json", "--format", "aseprite", "-o", "out/again.png")
        self.assertEqual(self.json("again.json")["meta"]["slices"], slices)
        self.assertIn('loses slices, such as "box"', self.pack("f.ase").err)


class Templates(GameTest):
    def fill(self, name, template, **options):
        self.write(name, template)
        return self.pack("art", "--template", name, **options)

    def test_fields_sections_and_lone_lines(self):
        self.write("art/run_1.png", framed(solid(RED), (8, 9), (3, 1)))
        self.write("art/run_2.png", solid(RED))
        for _ in range(2):
            self.fill("t.lua.tmpl", "{{! a note }}\n{{#pages}}\n  {{#frames}}\n"
                      "{{name|id}} {{image}} {{width}} {{offsetX}} {{sourceHeight}}\n"
                      "  {{/frames}}\n{{/pages}}\n{{#animations}}{{{#frames}}{{number}}"
                      "{{^last}},{{/last}}{{/frames}}} {{loops}}{{/animations}}")
            self.assertEqual(self.text("sheet.lua"), "run_1_png sheet.png 4 3 9\n"
                             "run_2_png sheet.png 4 0 4\n{1,2} true")
            self.write("out/sheet.lua", "stale")

    def test_names_stay_text(self):
        self.write_noise("a\"'\\<&{{x}}.png")
        for extension, template, text in (
                ("lua", "\"{{name}}\" '{{name}}'",
                 "\"a\\\"'\\\\<&{{x}}.png\" 'a\"\\'\\\\<&{{x}}.png'"),
                ("xml", "{{name}}", "a&quot;&#39;\\&lt;&amp;{{x}}.png"),
                ("csv", '"{{name}}"', "\"a\"\"'\\<&{{x}}.png\"")):
            self.fill(f"t.{extension}", "{{#frames}}" + template + "{{/frames}}")
            self.assertEqual(self.text(f"sheet.{extension}"), text)

    def test_mistakes_name_their_line_and_no_other_file_is_replaced(self):
        self.write_noise("a.png")
        for text in "{{nam}}", "{{#frames}}", "{{/frames}}", "{{image", "{{frames}}", "{{x|y}}":
            self.assertIn("t.lua:2: ", self.fill("t.lua", "\n" + text, code=2).err)
        self.pack("art")
        self.write("out/sheet.lua", "the game's own")
        self.fill("t.lua", "{{image}}", code=2)
        self.assertEqual(self.text("sheet.lua"), "the game's own")
