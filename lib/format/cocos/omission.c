#include "format/cocos/omission.h"

#include "scene/scene.h"

#include <stdio.h>

enum {
    MAX_EXAMPLES = 3
};

static const char *const headings[COCOS_OMIT_KINDS] = {
    [COCOS_OMIT_SCRIPT] = "scripts are not run",
    [COCOS_OMIT_PARTICLES] = "particles are not shown",
    [COCOS_OMIT_SKELETON] = "Spine and DragonBones skeletons are not shown",
    [COCOS_OMIT_MATERIAL] = "custom materials are not shown",
    [COCOS_OMIT_3D] = "3D content is not shown",
    [COCOS_OMIT_COMPONENT] = "these components are not shown",
    [COCOS_OMIT_BLEND] = "these blend factors are not shown",
    [COCOS_OMIT_ANIMATION] = "these animations are not shown",
    [COCOS_OMIT_ASSET] = "assets are missing",
    [COCOS_OMIT_META] = "a .meta file could not be read",
};

/* By how the type's name starts. */
static const struct {
    const char *prefix;
    cocos_omission_t kind;
} components[] = {
    {"cc.ParticleSystem", COCOS_OMIT_PARTICLES},
    {"cc.MotionStreak", COCOS_OMIT_PARTICLES},
    {"sp.", COCOS_OMIT_SKELETON},
    {"dragonBones.", COCOS_OMIT_SKELETON},
    {"cc.MeshRenderer", COCOS_OMIT_3D},
    {"cc.SkinnedMesh", COCOS_OMIT_3D},
    {"cc.SpriteRenderer", COCOS_OMIT_3D},
    {"cc.UIMeshRenderer", COCOS_OMIT_3D},
    {"cc.Terrain", COCOS_OMIT_3D},
    {"cc.Billboard", COCOS_OMIT_3D},
    {"cc.Line", COCOS_OMIT_3D},
    {"cc.TiledMap", COCOS_OMIT_COMPONENT},
    {"cc.VideoPlayer", COCOS_OMIT_COMPONENT},
    {"cc.WebView", COCOS_OMIT_COMPONENT},
    {"cc.Sorting2D", COCOS_OMIT_COMPONENT},
    {"cc.animation.AnimationController", COCOS_OMIT_ANIMATION},
};

bool
cel_cocos_component_omission(const char *type, cocos_omission_t *kind)
{
    for (size_t i = 0; i < CEL_COUNT(components); i++) {
        *kind = components[i].kind;
        if (strncmp(type, components[i].prefix, strlen(components[i].prefix)) == 0)
            return true;
    }
    *kind = COCOS_OMIT_SCRIPT;
    return *type && strncmp(type, "cc.", 3) != 0;
}

bool
cel_cocos_omissions_add(cocos_omissions_t *omissions, cocos_omission_t kind, const char *name)
{
    cel_map_t *names = &omissions->names[kind];
    cel_buffer_t *examples = &omissions->examples[kind];

    if (cel_map_get(names, name, strlen(name)))
        return true;
    if (names->count < MAX_EXAMPLES)
        cel_buffer_printf(examples, "%s%s", names->count > 0 ? ", " : "", name);
    return !examples->failed && cel_map_put(names, name, strlen(name), names);
}

static const char *
code_of(int kind)
{
    if (kind == COCOS_OMIT_SCRIPT)
        return "script-not-run";
    return kind < COCOS_OMIT_ASSET ? "not-shown" : "missing-asset";
}

void
cel_cocos_omissions_warn(const cocos_omissions_t *omissions, const cel_scene_t *scene)
{
    for (int kind = 0; kind < COCOS_OMIT_KINDS; kind++) {
        size_t count = omissions->names[kind].count;
        char rest[48] = "";
        if (count == 0)
            continue;
        if (count > MAX_EXAMPLES)
            snprintf(rest, sizeof rest, " and %zu more", count - MAX_EXAMPLES);
        cel_scene_warn(scene, NULL, code_of(kind), "%s: %s%s", headings[kind],
                       omissions->examples[kind].data, rest);
    }
}

void
cel_cocos_omissions_finish(cocos_omissions_t *omissions)
{
    for (int kind = 0; kind < COCOS_OMIT_KINDS; kind++) {
        cel_map_finish(&omissions->names[kind], NULL);
        cel_buffer_finish(&omissions->examples[kind]);
    }
}
