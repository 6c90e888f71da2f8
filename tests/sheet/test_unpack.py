"""celtree unpack, on sheets made here as other packers make them."""

from PIL import Image

from command import CommandTest

PIECE = Image.frombytes("RGBA", (4, 6), bytes(range(1, 97)))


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

    def test_names_stay_inside_the_folder(self):
        self.write_atlas("../up.png", "/top", "a\\..\\b.jpg", "", "c/./d.PNG")
        self.assertIn('"../up.png" is kept inside', self.unpack().err)
        self.assertEqual(self.files(), [f"deep/out/{name}" for name in (
            "a/b.jpg.png", "c/d.PNG", "top.png", "unnamed.png", "up.png")])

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
