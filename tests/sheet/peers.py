"""Holds sheets to other programs: LÖVE draws one, and pngquant sets the bar for palettes."""

import random
import shutil
import subprocess

import numpy
from PIL import Image

from command import SOURCE
from test_games import GameTest, glow, premultiplied
from test_pack import framed, noise

MAIN = """
function love.errorhandler(message) print(message) os.exit(1) end
function love.load()
  local sheet, names = require("sheet"), {}
  local draw, canvas = require("sprites")(sheet), love.graphics.newCanvas(64 * 12, 64)
  for name in pairs(sheet.frames) do table.insert(names, name) end
  table.sort(names)
  canvas:renderTo(function()
    love.graphics.clear(0.2, 0.4, 0.6, 1)
    for i, name in ipairs(names) do draw(name, 64 * (i - 1), 0) end
  end)
  local file = assert(io.open("drawn.png", "wb"))
  file:write(canvas:newImageData():encode("png"):getString())
  file:close()
  love.event.quit()
end
"""


class Love(GameTest):
    def test_it_draws_every_frame_as_its_source(self):
        expected, chance = Image.new("RGBA", (64 * 12, 64), (51, 102, 153, 255)), random.Random(1)
        for i in range(12):
            part = glow(20 + i) if i % 3 == 0 else noise(*chance.sample((7, 19, 44), 2), i)
            image = framed(part, (64, 64), (chance.randrange(20), chance.randrange(20)))
            self.write(f"art/{i:02} \"é\\]].png", image)
            expected.alpha_composite(image, (64 * i, 0))
        self.write("out/main.lua", MAIN)
        self.write("out/conf.lua", "function love.conf(t) t.modules.audio = false end")
        shutil.copy(SOURCE / "samples/love/sprites.lua", self.folder / "out")
        for more in (), ("--premultiply", "--extrude", 1):
            self.pack("art", "--template", SOURCE / "samples/love/sheet.lua.tmpl", "--rotate",
                      "--max-size", 64, *more)
            self.assertRegex(self.text("sheet.lua"), "(?s)sheet-1.png.*rotated = true")
            subprocess.run(["xvfb-run", "-a", "love", "out"], cwd=self.folder, check=True,
                           timeout=120)
            difference = numpy.asarray(self.image("drawn.png"), int) - numpy.asarray(expected)
            self.assertLessEqual(abs(difference).max(), 2)


class Pngquant(GameTest):
    def decibels(self, name):
        error = premultiplied(self.image(name)) - premultiplied(self.image("out/sheet.png"))
        return 10 * numpy.log10(255 ** 2 / max((error ** 2).mean(), 1e-9))

    def test_a_palette_is_no_larger_and_within_a_decibel(self):
        self.write("glow.png", glow(400))
        game = SOURCE / "samples/block-dash/block-dash.json"
        for inputs in (["glow.png"], [SOURCE / "samples/paints.json"],
                       [game, "--node", "hero", "--scale", 3, "--fps", 8]):
            self.pack(*inputs)
            for count in 256, 64, 16:
                self.celtree("pack", *inputs, "--colors", count, "-o", "ours.png")
                subprocess.run(["pngquant", "--nofs", "--force", "-o", "theirs.png", str(count),
                                "out/sheet.png"], cwd=self.folder, check=True)
                ours, theirs = (((self.folder / name).stat().st_size, self.decibels(name))
                                for name in ("ours.png", "theirs.png"))
                print("# %d colours: %d bytes at %.1f dB; pngquant %d at %.1f"
                      % (count, *ours, *theirs))
                with self.subTest(inputs=inputs, count=count):
                    self.assertLessEqual(ours[0], theirs[0])
                    self.assertGreater(ours[1], theirs[1] - 1)
