"""Writes small Cocos Creator 3 projects. Objects are nested here, and flattened on saving."""

import json
import math
import uuid

from command import CommandTest
from PIL import Image

UI_LAYER = 1 << 25
WHITE_IMAGE = "7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca@f9941"
RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
WHITE, BLACK = (255, 255, 255, 255), (0, 0, 0, 255)


def thing(kind, **fields):
    return {"__type__": kind, **fields}


def component(kind, file_id=None, **fields):
    """Each field gains the underscore that it is stored with."""
    info = {"__prefab": thing("cc.CompPrefabInfo", fileId=file_id)} if file_id else {}
    return thing(kind, **{"_" + key: value for key, value in fields.items()}, **info)


def vector(*numbers):
    return dict(zip("xyzw", numbers))


def color(rgba):
    return dict(zip("rgba", rgba))


def asset(identity):
    return {"__uuid__": identity}


def uuid_of(name):
    return str(uuid.uuid5(uuid.NAMESPACE_URL, name))


def node(name, *parts, at=(0, 0), size=(20, 20), anchor=(0.5, 0.5), angle=0, **fields):
    """`parts` are its components and children. Its name is its id in a prefab too."""
    children = [part for part in parts if part["__type__"] == "cc.Node"]
    box = component("cc.UITransform", name + "-box", anchorPoint=vector(*anchor),
                    contentSize={"width": size[0], "height": size[1]})
    half = math.radians(angle) / 2
    return component("cc.Node", **{
        "name": name, "children": children, "layer": UI_LAYER, "lpos": vector(*at, 0),
        "components": [box] + [part for part in parts if part["__type__"] != "cc.Node"],
        "lrot": vector(0, 0, math.sin(half), math.cos(half)), "euler": vector(0, 0, angle),
        "prefab": thing("cc.PrefabInfo", fileId=name), **fields})


def sprite(frame=WHITE_IMAGE, tint=WHITE, **fields):
    return component("cc.Sprite", spriteFrame=asset(frame), color=color(tint), **fields)


def camera(**fields):
    return component("cc.Camera", **{"projection": 0, "visibility": UI_LAYER,
                                     "color": color(BLACK), **fields})


def canvas(*children, size=(100, 100), eye=None, name="Canvas"):
    eye = eye or camera()
    return node(name, component("cc.Canvas", cameraComponent=eye),
                component("cc.Widget", alignFlags=45), *children, node("Camera", eye),
                at=(size[0] / 2, size[1] / 2), size=size)


def target(*ids):
    return thing("cc.TargetInfo", localID=list(ids))


def override(ids, path, value):
    return thing("CCPropertyOverrideInfo", targetInfo=target(*ids.split("/")),
                 propertyPath=path.split("."), value=value)


def instance(prefab, *overrides, file_id="instance", **changes):
    changes = thing("cc.PrefabInstance", fileId=file_id, propertyOverrides=list(overrides),
                    **changes)
    return thing("cc.Node", _prefab=thing("cc.PrefabInfo", asset=asset(prefab), instance=changes))


def flatten(top):
    objects, ids = [], {}

    def store(value):
        if isinstance(value, list):
            return [store(item) for item in value]
        if not isinstance(value, dict) or "__type__" not in value:
            return value
        if id(value) not in ids:
            ids[id(value)] = index = len(objects)
            objects.append(None)
            objects[index] = {key: store(item) for key, item in value.items()}
        return {"__id__": ids[id(value)]}

    store(top)
    return objects


def quarters():
    """8 by 8: red and green above, blue and white below."""
    image = Image.new("RGBA", (2, 2))
    image.putdata([RED, GREEN, BLUE, WHITE])
    return image.resize((8, 8), Image.NEAREST)


class ProjectTest(CommandTest):
    def add(self, name, content, **meta):
        """Saves an asset with its .meta file, and gives its uuid."""
        self.write(f"assets/{name}", content)
        self.write(f"assets/{name}.meta", {"uuid": uuid_of(name), **meta})
        return uuid_of(name)

    def add_frame(self, name, image, **data):
        """Gives the frame's uuid."""
        frame = {"width": image.width, "height": image.height,
                 "imageUuidOrDatabaseUri": uuid_of(name) + "@6c48a", **data}
        return self.add(name, image, importer="image", subMetas={
            "6c48a": {"importer": "texture", "userData": {"magfilter": "nearest"}},
            "f9941": {"importer": "sprite-frame", "name": "face", "userData": frame}}) + "@f9941"

    def add_prefab(self, name, root):
        return self.add(name + ".prefab", flatten(thing("cc.Prefab", data=root)))

    def add_scene(self, *tops):
        root = thing("cc.Scene", _name="main", _children=list(tops))
        self.add("main.scene", flatten(thing("cc.SceneAsset", scene=root)))

    def render(self, *options, file="main.scene"):
        """Also asserts that there is no warning, and that `convert` keeps the picture."""
        size = options[:2] if options[:1] == ("--size",) else ()
        self.celtree("render", f"assets/{file}", "-o", "out/direct.png", "--strict", *options)
        self.celtree("convert", f"assets/{file}", "-o", "out/scene.json", *size)
        self.celtree("render", "out/scene.json", "-o", "out/converted.png", "--strict", *options)
        self.assert_same_pixels("out/direct.png", "out/converted.png")
        return self.image("out/direct.png")

    def draw(self, *children, **options):
        self.add_scene(canvas(*children, **options))
        return self.render()

    def worlds(self, *options, file="main.scene"):
        nodes = json.loads(self.celtree("inspect", f"assets/{file}", "--json", *options).out)
        return {each["path"]: [round(number, 4) for number in each["world"]]
                for each in nodes["nodes"]}

    def ink(self, image):
        """The box around all that is not black."""
        return image.convert("RGB").getbbox()

    def assert_colors(self, image, colors, tolerance=1):
        for point, expected in colors.items():
            found = image.getpixel(point)
            self.assertLessEqual(max(abs(a - b) for a, b in zip(found, expected)), tolerance,
                                 f"{point} is {found}, not {expected}")

    def assert_near(self, found, expected, tolerance=1):
        self.assertLessEqual(max(abs(a - b) for a, b in zip(found, expected)), tolerance,
                             f"{found} is not {expected}")
