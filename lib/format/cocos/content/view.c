#include "format/cocos/content/view.h"

#include "base/filename.h"
#include "base/sort.h"
#include "format/cocos/model/transform.h"
#include "format/json.h"

#include <math.h>
#include <stdlib.h>

/* Clearing to the skybox shows the camera's colour when there is none. */
enum {
    CLEARS_COLOR = 1 | 8,
    DEFAULT_CLEAR = 7,
    MAX_CAMERAS = 64,
    CANVAS_CAMERA_Z = 1000
};

/* All but the interface's and the editor's. */
static const uint32_t DEFAULT_LAYERS = 0x6ca00000 | 0xfffff;

static const cocos_node_t *
find_canvas(const cocos_node_t *node)
{
    const cocos_node_t *canvas =
        node->state.has_box && cel_cocos_component(node, "cc.Canvas") ? node : NULL;

    for (size_t i = 0; i < node->children.count && !canvas; i++)
        canvas = find_canvas(node->children.items[i]);
    return canvas;
}

static json_t *
load_settings(cocos_import_t *import)
{
    json_t *settings = NULL;
    cel_error_t problem;

    if (!import->project.found)
        return NULL;
    char *path = cel_filename_join(import->project.assets, "../settings/v2/packages/project.json");
    if (cocos_allocated(import, path)) {
        cel_status_t status = cel_json_load(import->context, path, &settings, &problem);
        if (status != CEL_OK && status != CEL_ERROR_NOT_FOUND)
            cocos_check(import, CEL_FAIL(import->error, status, "%s", problem.message));
    }
    free(path);
    return settings;
}

cel_point_t
cel_cocos_design_size(cocos_import_t *import, const cocos_node_t *root)
{
    const cocos_node_t *canvas = find_canvas(root);
    json_t *settings = load_settings(import);
    const json_t *design =
        json_object_get(json_object_get(settings, "general"), "designResolution");
    cel_point_t size = {1280, 720};

    if (canvas && canvas->state.size[0] >= 1 && canvas->state.size[1] >= 1)
        size = (cel_point_t){canvas->state.size[0], canvas->state.size[1]};
    size = (cel_point_t){round(cel_cocos_number(design, "width", size.x)),
                         round(cel_cocos_number(design, "height", size.y))};
    json_decref(settings);
    return size;
}

static bool
fills_screen(const json_t *camera)
{
    const json_t *rect = json_object_get(camera, "_rect");

    return cel_cocos_number(rect, "width", 1) >= 1 && cel_cocos_number(rect, "height", 1) >= 1 &&
           !cel_cocos_uuid(camera, "_targetTexture");
}

static void
find_cameras(cocos_import_t *import, cocos_view_t *view, cocos_node_t *node)
{
    const json_t *fields = cel_cocos_enabled(node, "cc.Camera");

    if (!node->state.active)
        return;
    if (fields && fills_screen(fields) && view->cameras.count < MAX_CAMERAS) {
        cocos_camera_t camera = {
            .node = node,
            .fields = fields,
            .order = view->cameras.count,
            .priority = cel_cocos_integer(fields, "_priority", 0),
            .layers = cel_cocos_as_bits(json_object_get(fields, "_visibility"), DEFAULT_LAYERS),
            .flat = cel_cocos_integer(fields, "_projection", 1) == 0,
            .half_height = cel_cocos_number(fields, "_orthoHeight", 10),
            .z = node->depth[3],
            .near = cel_cocos_number(fields, "_near", 1),
            .far = cel_cocos_number(fields, "_far", 1000),
        };
        cocos_allocated(import, CEL_PUSH(view->cameras, camera));
    } else if (fields) {
        cel_cocos_omit(import, COCOS_OMIT_COMPONENT, "cc.Camera with a viewport or texture");
    }
    for (size_t i = 0; i < node->children.count; i++)
        find_cameras(import, view, node->children.items[i]);
}

static int
compare_cameras(const void *first, const void *second)
{
    const cocos_camera_t *a = first, *b = second;

    if (a->priority != b->priority)
        return a->priority < b->priority ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

/* A Canvas puts its camera over itself, at one pixel to a unit, whatever was saved. */
static void
follow_canvases(cocos_view_t *view, const cocos_node_t *node, double height)
{
    const cocos_component_t *canvas = cel_cocos_component(node, "cc.Canvas");
    cel_matrix_t inverse;

    if (!node->state.active)
        return;
    for (size_t i = 0; i < view->cameras.count && canvas &&
                       cel_cocos_flag(canvas->fields, "_alignCanvasWithScreen", true);
         i++) {
        cocos_camera_t *camera = &view->cameras.items[i];
        cocos_node_t *holder = camera->node;
        if (cel_cocos_component(holder, "cc.Camera")->saved !=
            cel_cocos_follow(canvas->document, canvas->saved, "_cameraComponent"))
            continue;
        camera->half_height = height / 2;
        camera->z = CANVAS_CAMERA_Z;
        if (!holder->parent || !cel_matrix_invert(holder->parent->world, &inverse))
            continue;
        cel_point_t place =
            cel_matrix_apply(inverse, (cel_point_t){node->world.tx, node->world.ty});
        holder->state.position[0] = place.x;
        holder->state.position[1] = -place.y;
        cel_cocos_place(holder);
    }
    for (size_t i = 0; i < node->children.count; i++)
        follow_canvases(view, node->children.items[i], height);
}

static void
aim(cocos_camera_t *camera, double height)
{
    cel_matrix_t world = camera->node->world, inverse;
    double zoom = height / 2 / camera->half_height;

    camera->unscale = cel_matrix_from_trs(0, 0, 0, 1 / cel_hypot(world.a, world.b),
                                          1 / cel_hypot(world.c, world.d));
    camera->flat = camera->flat && camera->half_height > 1e-6 &&
                   cel_matrix_invert(cel_matrix_multiply(world, camera->unscale), &inverse);
    if (camera->flat)
        camera->view = cel_matrix_multiply(cel_matrix_from_trs(0, 0, 0, zoom, zoom), inverse);
}

/* A camera that clears the screen wipes what those before it drew. */
static void
clear_screen(cocos_import_t *import, cocos_view_t *view)
{
    cel_color_t color = COCOS_BLACK;

    for (size_t i = 0; i < view->cameras.count; i++) {
        const json_t *fields = view->cameras.items[i].fields;
        if (!(cel_cocos_as_bits(json_object_get(fields, "_clearFlags"), DEFAULT_CLEAR) &
              CLEARS_COLOR))
            continue;
        color = cel_cocos_color(fields, "_color", (cel_color_t){51, 51, 51, 255});
        for (size_t earlier = 0; earlier < i; earlier++)
            view->cameras.items[earlier].layers = 0;
    }
    color.a = 255;
    cel_scene_set_background(import->scene, color);
}

static bool
is_in_range(const cocos_camera_t *camera, const cocos_node_t *node)
{
    const double slack = 1e-4;
    double distance = camera->z - node->depth[3];

    return !camera->flat || (distance >= camera->near - slack && distance <= camera->far + slack);
}

/* The last camera of a kind to see the node, or NULL. */
static cocos_camera_t *
camera_of(const cocos_view_t *view, const cocos_node_t *node, bool flat)
{
    for (size_t i = view->cameras.count; i-- > 0;) {
        cocos_camera_t *camera = &view->cameras.items[i];
        if (camera->flat == flat && (camera->layers & node->state.layer) &&
            is_in_range(camera, node))
            return camera;
    }
    return NULL;
}

static bool
draws(const cocos_node_t *node)
{
    return cel_cocos_component(node, "cc.Sprite") || cel_cocos_component(node, "cc.Label") ||
           cel_cocos_component(node, "cc.RichText");
}

/* The engine draws 2D nodes only below a Canvas or a RenderRoot2D. */
static void
mark_unseen(cocos_import_t *import, const cocos_view_t *view, cocos_node_t *node, bool rooted)
{
    cocos_camera_t *camera = camera_of(view, node, true);

    rooted = rooted || cel_cocos_component(node, "cc.Canvas") ||
             cel_cocos_component(node, "cc.RenderRoot2D");
    node->unseen = !rooted || !camera;
    if (rooted && draws(node) && camera)
        camera->drawn++;
    else if (rooted && draws(node) && camera_of(view, node, false))
        cel_cocos_omit(import, COCOS_OMIT_3D, "2D nodes seen in perspective");
    for (size_t i = 0; i < node->children.count; i++)
        mark_unseen(import, view, node->children.items[i], rooted);
}

static bool
is_near_identity(cel_matrix_t m)
{
    return fabs(m.a - 1) + fabs(m.b) + fabs(m.c) + fabs(m.d - 1) < 1e-9 &&
           fabs(m.tx) + fabs(m.ty) < 1e-6;
}

static void
mark_reframed(const cocos_view_t *view, cocos_node_t *node)
{
    const cocos_camera_t *camera = camera_of(view, node, true);

    if (camera && camera != view->main && !is_near_identity(camera->reframe))
        node->reframe = &camera->reframe;
    for (size_t i = 0; i < node->children.count; i++)
        mark_reframed(view, node->children.items[i]);
}

/* A scene has one view: that of the busiest camera. What the others draw is moved into it. */
static void
choose_main(cocos_import_t *import, cocos_view_t *view, cocos_node_t *root)
{
    cel_matrix_t inverse;

    for (size_t i = 0; i < view->cameras.count; i++) {
        const cocos_camera_t *camera = &view->cameras.items[i];
        if (camera->flat && (!view->main || camera->drawn >= view->main->drawn))
            view->main = camera;
    }
    if (!view->main || !cel_matrix_invert(view->main->view, &inverse))
        return;
    import->zoom = root->state.size[1] / 2 / view->main->half_height;
    for (size_t i = 0; i < view->cameras.count; i++)
        view->cameras.items[i].reframe = cel_matrix_multiply(inverse, view->cameras.items[i].view);
    mark_reframed(view, root);
}

void
cel_cocos_view_plan(cocos_import_t *import, cocos_view_t *view, cocos_node_t *root)
{
    double height = root->state.size[1];

    cel_cocos_place_tree(root);
    find_cameras(import, view, root);
    /* A script may well add the camera, so without one everything is shown. */
    if (view->cameras.count == 0)
        return;
    cel_sort(view->cameras.items, view->cameras.count, sizeof *view->cameras.items,
             compare_cameras);
    follow_canvases(view, root, height);
    for (size_t i = 0; i < view->cameras.count; i++)
        aim(&view->cameras.items[i], height);
    clear_screen(import, view);
    mark_unseen(import, view, root, false);
    choose_main(import, view, root);
}

static void
stack_canvases(cocos_import_t *import, const cocos_view_t *view, const cocos_node_t *node)
{
    const cocos_camera_t *camera = camera_of(view, node, true);

    if (camera &&
        (cel_cocos_component(node, "cc.Canvas") || cel_cocos_component(node, "cc.RenderRoot2D"))) {
        cel_cocos_set_number(import, node->built, "zIndex", (double)(camera - view->cameras.items));
        return;
    }
    for (size_t i = 0; i < node->children.count; i++)
        stack_canvases(import, view, node->children.items[i]);
}

void
cel_cocos_view_build(cocos_import_t *import, const cocos_view_t *view, const cocos_node_t *root)
{
    if (!view->main)
        return;
    cel_node_t *camera =
        cel_cocos_add_node(import, view->main->node->built, CEL_KIND_CAMERA, "@camera");
    cel_cocos_set_number(import, camera, "zoom", import->zoom);
    cel_cocos_set_number(import, camera, "scaleX", view->main->unscale.a);
    cel_cocos_set_number(import, camera, "scaleY", view->main->unscale.d);
    if (view->cameras.count > 1)
        stack_canvases(import, view, root);
}
