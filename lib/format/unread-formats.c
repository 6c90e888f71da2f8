/* The well-known formats that people will try, and that we do not read. */
#include "format/importer.h"

#include "base/filename.h"
#include "base/text.h"

static const struct format {
    const char *title;
    const char *extension, *signature; /* either is enough */
    const char *keys[4];               /* or all of these, at the top of its JSON */
} formats[] = {
    {"a Lottie animation", ".lottie", .keys = {"fr", "op", "layers"}},
    {"a Spine skeleton", ".skel", .keys = {"bones", "skeleton"}},
    {"a Spine project", ".spine", .keys = {"bones", "slots"}},
    {"a DragonBones skeleton", ".dbbin", "DBDT", {"armature"}},
    {"a Spriter project", ".scml", .keys = {"scon_version"}},
    {"a Live2D model", ".moc3", "MOC3", {"FileReferences"}},
    {"a Rive animation", ".riv", "RIVE"},
    {"a Godot scene", ".tscn", "[gd_scene"},
    {"a Unity scene or prefab", ".unity", "%YAML"},
    {"a glTF model", ".gltf", "glTF", {"asset", "scenes"}},
    {"a Photoshop document", ".psd", "8BPS"},
    {"a GIMP image", ".xcf", "gimp xcf"},
    {"a Krita document", ".kra"},
    {"a Figma file", ".fig", "fig-"},
    {"a Sketch file", ".sketch"},
    {"a Flash movie", ".swf"},
    {"a PDF document", ".pdf", "%PDF"},
    {"an Excalidraw drawing", ".excalidraw", .keys = {"elements", "appState"}},
    {"a Konva stage", .keys = {"attrs", "className"}},
    {"a Fabric.js canvas", .keys = {"objects", "version"}},
    {"an Ogmo level", ".ogmo", .keys = {"ogmoVersion"}},
    {"a Tiled tileset (name a map that uses it)", ".tsx"},
    {"a Tiled tileset (name a map that uses it)", ".tsj", .keys = {"tilecount", "tilewidth"}},
    {"a Tiled template (name a map that uses it)", ".tx"},
    {"a Tiled template (name a map that uses it)", ".tj", .keys = {"object", "type"}},
    {"a Tiled world (name one of its maps)", ".world"},
    {"one level of an LDtk project (name the project, with --level)", ".ldtkl"},
    {"an atlas description", ".atlas", .keys = {"frames", "meta"}},
    {"a PNG image", .signature = "\x89PNG"},
    {"a JPEG image", .signature = "\xff\xd8\xff"},
    {"a GIF image", .signature = "GIF8"},
    {"a Git LFS pointer (run \"git lfs pull\")", .signature = "version https://git-lfs"},
};

static bool
matches(const struct format *format, const cel_input_t *input)
{
    const char *extension = cel_filename_extension(input->path);
    size_t found = 0;

    if (format->signature && input->size >= strlen(format->signature) &&
        memcmp(input->data, format->signature, strlen(format->signature)) == 0)
        return true;
    if (format->extension && cel_scan_word(&extension, format->extension) && !*extension)
        return true;
    while (format->keys[found] && json_object_get(input->json, format->keys[found]))
        found++;
    return found > 0 && !format->keys[found];
}

cel_status_t
cel_input_refuse_known(const cel_input_t *input, cel_error_t *error)
{
    for (size_t i = 0; i < CEL_COUNT(formats); i++)
        if (matches(&formats[i], input))
            return CEL_FAIL(error, CEL_ERROR_FORMAT,
                            "%s: is %s, which celtree does not read as a scene", input->path,
                            formats[i].title);
    return CEL_OK;
}
