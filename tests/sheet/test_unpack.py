"""celtree unpack, on sheets made here as other packers make them."""

from PIL import Image

from command import CommandTest, chunk, needs, scene

PIECE = Image.frombytes("RGBA", (4, 6), bytes(range(1, 97)))


def visible(image):
    return [pixel if pixel[3] else None for pixel in image.getdata()]


def plist(frame, metadata=""):
    entries = "".join(f"<key>{key}</key><string>{value}</string>" for key, value in frame.items())
    return (f"<plist><dict><key>frames</key><dict><key>a</key><dict>{entries}</dict></dict>"
            f"<key>metadata</key><dict>{metadata}</dict></dict></plist>")


class Unpack(CommandTest):
    def write_atlas(self, *names, width=4):
        self.write("in/sheet.png", PIECE)
        self.write("in/sheet.json", {"frames": {
            name: {"frame": {"x": 0, "y": 0, "w": width, "h": 6}} for name in names}})

    def unpack(self, atlas="in/sheet.json", folder="deep/out", **options):
        return self.celtree("unpack", atlas, "-o", folder, **options)

    def files(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*")
                      if path.is_file() and path.parent.name != "in")

    def test_turned_sprites_come_out_upright_and_whole(self):
        whole = Image.new("RGBA", (10, 9))
        whole.paste(PIECE, (1, 2))
        self.write("whole.png", whole)
        for turn, description in [
                (Image.Transpose.ROTATE_270,
                 '<TextureAtlas imagePath="C:\\art\\page.png"><SubTexture name="a" x="0" y="0" '
                 'width="6" height="4" rotated="true" frameX="-1" frameY="-2" frameWidth="10" '
                 'frameHeight="9"/></TextureAtlas>'),
                (Image.Transpose.ROTATE_90,
                 "page.png\na\nbounds: 0,0,4,6\noffsets: 1,1,10,9\nrotate: true\n"),
                *((turn, f"page\na\nbounds: 0,0,4,6\noffsets: 1,1,10,9\nrotate: {degrees}\n")
                  for turn, degrees in ((Image.Transpose.ROTATE_180, 180),
                                        (Image.Transpose.ROTATE_270, 270))),
                (Image.Transpose.FLIP_LEFT_RIGHT,
                 '<TextureAtlas imagePath="page.png"><SubTexture name="a" x="0" y="0" width="4" '
                 'height="6" flipX="true" frameX="-5" frameY="-2" frameWidth="10" '
                 'frameHeight="9"/></TextureAtlas>'),
                (Image.Transpose.TRANSVERSE,
                 '<TextureAtlas imagePath="page.png"><SubTexture name="a" x="0" y="0" width="6" '
                 'height="4" rotated="true" flipX="true" frameX="-5" frameY="-2" frameWidth="10" '
                 'frameHeight="9"/></TextureAtlas>'),
                (Image.Transpose.FLIP_TOP_BOTTOM,
                 '<?xml version="1.0" encoding="UTF-16"?><TextureAtlas imagePath="page.png">'
                 '<SubTexture name="a" x="0" y="0" width="4" height="6" flipY="true" frameX="-1" '
                 'frameY="-1" frameWidth="10" frameHeight="9"/></TextureAtlas>'.encode("utf-16"))]:
            self.write("page.png", PIECE.transpose(turn))
            self.write("atlas.txt", description)
            self.assertEqual(self.unpack("atlas.txt", "out").out, "out: 1 sprite\n")
            self.assert_same_pixels("out/a.png", "whole.png")

    def assert_restored(self, description, expected):
        """By unpack, by packing the sheet again, and in a sprite."""
        self.write("page.txt", description)
        self.write("expected.png", expected)
        self.unpack("page.txt", "out")
        self.assert_same_pixels("out/a.png", "expected.png")
        self.celtree("pack", "page.txt", "-o", "again/s.png", "--strict")
        self.unpack("again/s.json", "again")
        self.assertEqual(visible(self.image("again/a.png")), visible(expected))
        for name, source in (("frame", {"atlas": "page.txt", "frame": "a"}),
                             ("image", {"image": "expected.png"})):
            self.write(f"{name}.json", scene({"type": "sprite", **source}, background="white"))
        self.celtree("render", "frame.json", "image.json", "-o", "drawn")
        self.assert_same_pixels("drawn/frame.png", "drawn/image.png")

    def test_premultiplied_colours_are_divided_by_alpha(self):
        self.write("page.png", Image.frombytes("RGBA", (3, 1), bytes(
            (128, 64, 0, 128, 1, 2, 9, 3, 10, 20, 30, 255))))
        straight = Image.frombytes("RGBA", (3, 1), bytes(
            (255, 128, 0, 128, 85, 170, 255, 3, 10, 20, 30, 255)))
        frames = {"a": {"frame": dict(x=0, y=0, w=3, h=1)}}
        for description in (
                "other.png\npma: false\n\npage.png\npma: true\na\nbounds: 0,0,3,1\n",
                {"frames": frames, "meta": {"premultiplyAlpha": True}},
                {"textures": [{"image": "page.png", "pma": True, "frames": frames}]},
                plist({"frame": "{{0,0},{3,1}}"}, "<key>premultiplyAlpha</key><true/>"),
                plist({"frame": "{{0,0},{3,1}}"},
                      "<key>target</key><dict><key>premultipliedAlpha</key><true/></dict>"),
                '<TextureAtlas pma="true"><SubTexture name="a" x="0" y="0" width="3" height="1"/>'
                "</TextureAtlas>"):
            with self.subTest(description):
                self.assert_restored(description, straight)
        self.assert_restored("other.png\npma: true\n\npage.png\na\nbounds: 0,0,3,1\n",
                             self.image("page.png"))

    def test_a_polygon_leaves_out_its_neighbours(self):
        page, whole = Image.new("RGBA", (9, 9), "blue"), Image.new("RGBA", (10, 9))
        page.paste(PIECE.transpose(Image.Transpose.ROTATE_270), (3, 5))
        self.write("page.png", page)
        for x, y in ((x, y) for x in range(4) for y in range(6)):
            if (x + 0.5) / 4 + (y + 0.5) / 6 <= 1 or y < 2:
                whole.putpixel((1 + x, 2 + y), PIECE.getpixel((x, y)))
        upright = [[1, 2], [5, 2], [1, 8], [5, 4], [1, 4]]
        in_page = [[11 - y, 4 + x] for x, y in upright]
        triangles = [[0, 1, 2], [1, 3, 4]]
        frame = {"frame": dict(x=3, y=5, w=4, h=6), "rotated": True, "triangles": triangles,
                 "spriteSourceSize": dict(x=1, y=2), "sourceSize": dict(w=10, h=9)}
        uv, indexes = (" ".join(map(str, sum(rows, []))) for rows in (in_page, triangles))
        for description in (
                {"frames": {"a": {**frame, "verticesUV": in_page}}},
                {"frames": {"a": {**frame, "vertices": upright}}},
                plist({"textureRect": "{{3,5},{4,6}}", "textureRotated": "true",
                       "spriteOffset": "{-2,-0.5}", "spriteSourceSize": "{10,9}",
                       "verticesUV": uv, "triangles": indexes}),
                '<TextureAtlas><sprite n="a" x="3" y="5" w="6" h="4" r="y" oX="1" oY="2" oW="10" '
                f'oH="9">\n<verticesUV>{uv}</verticesUV><triangles>{indexes}</triangles></sprite>'
                "</TextureAtlas>"):
            with self.subTest(description):
                self.assert_restored(description, whole)
        for bad in [[0, 1, 5]], [[0, 1]], [[0, 1, -1]], "x":
            self.write("page.txt", {"frames": {"a": {**frame, "vertices": upright,
                                                     "triangles": bad}}})
            self.assertIn("triples of their indexes", self.unpack("page.txt", code=2).err)

    def test_a_shared_profile_goes_through_pack_and_unpack(self):
        p3 = chunk(b"cICP", bytes((12, 13, 0, 1)))

        def tag(name):
            data = (self.folder / name).read_bytes()
            self.write(name, data[:33] + p3 + data[33:])

        def is_tagged(name):
            return p3 in (self.folder / name).read_bytes()

        pack = "pack", "art", "-o", "s.png", "--scale", "1,2"
        self.write("art/a.png", PIECE)
        self.write("art/b.png", PIECE.rotate(180))
        self.celtree(*pack)
        plain = (self.folder / "s.png").read_bytes()
        tag("art/a.png")
        self.celtree(*pack)
        self.assertEqual((self.folder / "s.png").read_bytes(), plain)
        tag("art/b.png")
        # Releases up to 0.2 dropped the profile, and their sheets still pass.
        self.assertIn("colour profile", self.celtree(*pack, "--check").out)
        self.celtree(*pack)
        self.unpack("s.json", "out")
        self.assertTrue(all(map(is_tagged, ("s.png", "s@2x.png", "out/a.png"))))
        self.assert_same_pixels("out/a.png", "art/a.png")
        self.write("art/a.png", PIECE)
        self.celtree(*pack, "--check", code=1)

    def test_names_stay_inside_the_folder(self):
        self.write_atlas("../up.png", "/top", "a\\..\\b.jpg", "", "c/./d.PNG")
        self.assertIn('"../up.png" is kept inside', self.unpack().err)
        self.assertEqual(self.files(), [f"deep/out/{name}" for name in (
            "a/b.jpg.png", "c/d.PNG", "top.png", "unnamed.png", "up.png")])

    @needs("posix")
    def test_links_in_the_folder_are_not_followed(self):
        self.write_atlas("first", "link/new/a")
        for folder in ("elsewhere", "deep/out"):
            (self.folder / folder).mkdir(parents=True)
        (self.folder / "deep/out/link").symlink_to("../../elsewhere")
        self.assertIn("symbolic link", self.unpack(code=2).err)
        self.assertEqual(self.files(), [])

    def test_no_file_is_lost(self):
        self.write_atlas("a", "a.png")
        self.assertIn("would both be this file", self.unpack(code=2).err)
        self.write_atlas("sheet")
        self.assertIn("would replace this input", self.unpack(folder="in", code=2).err)

    def test_mistakes_are_named(self):
        self.write_atlas("wide", width=5)
        self.assertIn('frame "wide"', self.unpack(code=2).err)
        self.assertIn("expected an atlas description", self.unpack("in/sheet.png", code=2).err)
        (self.folder / "in/sheet.png").unlink()
        self.assertIn("in/sheet.png: no such file", self.unpack(code=2).err)
