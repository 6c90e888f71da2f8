from command import CommandTest, scene


def square(**keys):
    return {"type": "rect", "x": 8, "y": 8, "width": 8, "height": 8, "fill": "#c86432", **keys}


class FilterTest(CommandTest):
    def drawn(self, *nodes, options=()):
        self.write("a.json", scene(*nodes))
        self.celtree("render", "a.json", "-o", "a.png", "--strict", *options)
        return self.image("a.png")

    def test_colours_follow_the_specifications_formulas(self):
        for functions, colour in {
            "none": (200, 100, 50, 255), "brightness(1.5)": (255, 150, 75, 255),
            "contrast(50%)": (164, 114, 89, 255), "grayscale()": (118, 118, 118, 255),
            "hue-rotate(0.5turn)": (35, 135, 185, 255), "invert(7)": (55, 155, 205, 255),
            "opacity(.2)": (200, 100, 50, 51), "SATURATE( 2 )": (255, 82, 0, 255),
            "sepia(1)": (165, 147, 114, 255),
            "brightness(2)brightness(0.4)": (102, 80, 40, 255),
        }.items():
            with self.subTest(functions):
                self.assertEqual(self.drawn(square(filter=functions)).getpixel((10, 10)), colour)

    def test_functions_apply_in_order_and_scale_with_the_frame(self):
        node = square(filter="drop-shadow(rgb(0 0 255) 10px 0) invert() drop-shadow(0 10px lime)")
        picture = self.drawn(node, options=("--scale", "2"))
        self.assertEqual([picture.getpixel(at) for at in ((36, 16), (16, 36), (51, 51))],
                         [(255, 255, 0, 255), (0, 255, 0, 255), (0, 255, 0, 255)])
        self.assertEqual(picture.getbbox(), (16, 16, 52, 52))

    def test_blur_is_the_blur_key_and_reaches_in_from_outside(self):
        self.assertEqual(self.drawn(square(x=-9, filter="blur(0.25em)")).tobytes(),
                         self.drawn(square(x=-9, blur=4)).tobytes())
        self.assertEqual(self.drawn(square(x=-100, filter="drop-shadow(104px 0)")).getbbox(),
                         (4, 8, 12, 16))

    def test_a_mistake_is_refused(self):
        for text in ("", "blur(2)", "blur(-1px)", "sepia(-1)", "url(#a)", "none blur()",
                     "hue-rotate(9)", "drop-shadow(1px)", "invert(1),sepia(1)"):
            with self.subTest(text):
                self.write("a.json", scene(square(filter=text)))
                self.assertIn("CSS filter", self.celtree("inspect", "a.json", code=2).err)
