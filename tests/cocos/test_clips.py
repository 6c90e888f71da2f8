import json

from project import (GREEN, RED, ProjectTest, asset, canvas, component, flatten, node, quarters,
                     sprite, thing)


def curve(*keys, **style):
    values = [thing("cc.RealKeyframeValue", value=value, **style) for _, value in keys]
    return thing("cc.animation.Channel",
                 _curve=thing("cc.RealCurve", _times=[time for time, _ in keys], _values=values))


def held(*keys):
    return thing("cc.animation.Channel", _curve=thing(
        "cc.ObjectCurve", _times=[time for time, _ in keys], _values=[value for _, value in keys]))


def track(kind, key, *channels, of=None, below=None):
    path = ([thing("cc.animation.HierarchyPath", path=below)] if below else []) + (
        [thing("cc.animation.ComponentPath", component=of)] if of else []) + [key]
    binding = thing("cc.animation.TrackBinding", path=thing("cc.animation.TrackPath", _paths=path))
    return thing(f"cc.animation.{kind}Track", _binding=binding, _channel=channels[0],
                 _channels=list(channels))


def slide(**style):
    return track("Vector", "position", curve((0, 0), (1, 40), **style), curve())


class Clips(ProjectTest):
    def player(self, *tracks, name="go", **fields):
        clip = thing("cc.AnimationClip", _tracks=list(tracks), **{"_duration": 1, **fields})
        identity = asset(self.add(name + ".anim", flatten(clip)))
        return component("cc.Animation", clips=[identity], defaultClip=identity)

    def play(self, *tracks, look=None, **fields):
        self.add_scene(canvas(node("a", self.player(*tracks, **fields), look or sprite(),
                                   node("b"), at=(0, 7))))

    def world(self, time, path="Canvas/a"):
        return self.worlds("--animation", "go", "--time", time)[path]

    def offsets(self, *times):
        return [round(self.world(time)[4] - 50, 2) for time in times]

    def frame(self, time):
        return self.render("--animation", "go", "--time", time)

    def test_straight_track_stays_two_keys_and_leaves_other_axes(self):
        self.play(slide())
        self.assertEqual(self.world(0.25), [1, 0, 0, 1, 60, 43])
        clip = json.loads(self.celtree("convert", "assets/main.scene", "-o", "-").out)
        self.assertEqual(clip["animations"]["go"]["tracks"],
                         [{"node": "Canvas/a", "property": "x", "keys": [[0, 0], [1, 40]]}])

    def test_wrap_modes_and_speed(self):
        for fields, offsets in [({}, [10, 40, 40]), (dict(wrapMode=2), [10, 10, 10]),
                                (dict(wrapMode="22"), [10, 30, 10]),
                                (dict(wrapMode=36), [30, 0, 0]), (dict(wrapMode=54), [30, 10, 30]),
                                (dict(speed=0.5), [5, 25, 40])]:
            self.play(slide(), **fields)
            self.assertEqual(self.offsets(0.25, 1.25, 2.25), offsets, fields)

    def test_easing_holding_and_tangents(self):
        for style, offsets in [(dict(easingMethod=2), [2.5, 10]),
                               (dict(easingMethod=7), [23.12, 35]),
                               (dict(easingMethod=4), [5, 20]),
                               (dict(easingMethod=39), [18.91, 30.62]),
                               (dict(interpolationMode=1), [0, 0]),
                               (dict(interpolationMode=2), [6.25, 20]),
                               (dict(interpolationMode=2, rightTangent=80), [17.5, 30])]:
            self.play(slide(**style))
            self.assert_near(self.offsets(0.25, 0.5), offsets, 0.02)

    def test_whole_turns_of_a_child(self):
        self.play(track("Vector", "eulerAngles", curve(), curve(), curve((0, 0), (1, 720)),
                        below="b"))
        self.assertEqual(self.world(0.625, "Canvas/a/b")[:4], [0, -1, 1, 0])

    def test_colour_opacity_and_fill(self):
        self.play(track("Color", "color", curve((0, 255), (1, 55)), curve(), curve(),
                        curve((0, 255), (1, 0)), of="cc.Sprite"),
                  track("Real", "fillRange", curve((0, 0), (1, 1)), of="cc.Sprite"),
                  look=sprite(type=3))
        image = self.frame(0.5)
        self.assertEqual(self.ink(image), (40, 33, 50, 53))
        self.assert_colors(image, {(45, 43): (78, 128, 128, 255)})

    def test_frames_appear_on_time_and_bring_their_size(self):
        frames = [self.add_frame(f"{i}.png", quarters().resize((8 * i, 8), 0)) for i in (1, 2)]
        keys = (0, asset(frames[0])), (0.30000001192, asset(frames[1])), (0.6, None)
        self.play(track("Object", "spriteFrame", held(*keys), of="cc.Sprite"), sample=10,
                  look=component("cc.Sprite"))
        self.assertIsNone(self.ink(self.render()))
        self.assertEqual([self.ink(self.frame(time)) for time in (0.29, 0.3, 0.6)],
                         [(46, 39, 54, 47), (42, 39, 58, 47), None])
        self.assert_colors(self.frame(0.3), {(43, 40): RED, (57, 40): GREEN})

    def test_speed_does_not_make_a_key_miss_its_frame(self):
        self.play(track("Object", "active", held((0, True), (0.9, False))), speed=0.3)
        self.assertIsNone(self.ink(self.frame(3)))
        self.play(track("Object", "active", held((0, True), (0.7, False))), wrapMode=36)
        self.assertIsNotNone(self.ink(self.frame(0.3)))

    def test_active_key_at_the_very_end(self):
        self.play(track("Object", "active", held((0, True), (1, False))))
        self.assertIsNotNone(self.ink(self.frame(0.99)))
        self.assertIsNone(self.ink(self.frame(1)))

    def test_one_clip_plays_on_all_its_holders_and_namesakes_are_numbered(self):
        self.add_scene(canvas(node("a", self.player(slide())), node("b", self.player(slide())),
                              node("c", self.player(slide(), name="other/go"))))
        self.assertEqual([self.world(1, f"Canvas/{name}")[4] for name in "abc"], [90, 90, 50])
        self.assertEqual(self.worlds("--animation", "go 2", "--time", 1)["Canvas/c"][4], 90)

    def test_prefab_has_room_for_its_clips(self):
        self.add_prefab("p", node("p", sprite(), self.player(slide())))
        image = self.render("--animation", "go", "--time", 1, file="p.prefab")
        self.assertEqual((image.size, image.getbbox()), ((60, 20), (40, 0, 60, 20)))
