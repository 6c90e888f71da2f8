/* The stack of states, and the transform. */
#include "canvas/canvas.h"

#include "kind/text.h"

enum {
    MAX_SAVED = 1 << 16
};

void
cel_state_init(cel_canvas_state_t *state)
{
    *state = (cel_canvas_state_t){.matrix = CEL_IDENTITY,
                                  .fill.color.a = 255,
                                  .stroke.color.a = 255,
                                  .alpha = 1,
                                  .line_width = 1,
                                  .miter_limit = 10,
                                  .stretch = CEL_NORMAL_STRETCH,
                                  .rendering = CEL_RENDERING_AUTO,
                                  .smooths = true};
}

static void
each_shared(const cel_canvas_state_t *state, void (*visit)(const void *block))
{
    const void *const blocks[] = {state->fill.paint,       state->fill.text,
                                  state->stroke.paint,     state->stroke.text,
                                  state->shadow.text,      state->dashes,
                                  state->filters,          state->font,
                                  state->language,         state->letter_spacing.text,
                                  state->word_spacing.text};

    for (size_t i = 0; i < CEL_COUNT(blocks); i++)
        if (blocks[i])
            visit(blocks[i]);
}

void
cel_state_finish(cel_canvas_state_t *state)
{
    each_shared(state, cel_shared_release);
}

cel_status_t
cel_canvas_save(cel_canvas_t *canvas)
{
    if (canvas->saved.count == MAX_SAVED)
        return CEL_FAIL(&canvas->error, CEL_ERROR_LIMIT,
                        "past the limit of %d calls of save() without restore()", MAX_SAVED);
    if (!CEL_RESERVE(canvas->saved, 1))
        return cel_out_of_memory(&canvas->error);
    canvas->state.scope_count = canvas->record.scopes.count;
    CEL_TRY(cel_record_push_scope(canvas, (cel_scope_t){0}));
    canvas->saved.items[canvas->saved.count++] = canvas->state;
    each_shared(&canvas->state, cel_shared_retain);
    return CEL_OK;
}

void
cel_canvas_restore(cel_canvas_t *canvas)
{
    if (canvas->saved.count == 0)
        return;
    cel_state_finish(&canvas->state);
    canvas->state = canvas->saved.items[--canvas->saved.count];
    cel_record_pop_scopes(&canvas->record, canvas->state.scope_count);
}

void
cel_canvas_transform(cel_canvas_t *canvas, double a, double b, double c, double d, double e,
                     double f)
{
    if (CEL_ARE_FINITE(a, b, c, d, e, f))
        canvas->state.matrix =
            cel_matrix_multiply(canvas->state.matrix, (cel_matrix_t){a, b, c, d, e, f});
}

void
cel_canvas_scale(cel_canvas_t *canvas, double x, double y)
{
    cel_canvas_transform(canvas, x, 0, 0, y, 0, 0);
}

void
cel_canvas_rotate(cel_canvas_t *canvas, double radians)
{
    const cel_point_t direction = cel_direction(radians);
    double cosine = direction.x, sine = direction.y;

    cel_canvas_transform(canvas, cosine, sine, -sine, cosine, 0, 0);
}

void
cel_canvas_translate(cel_canvas_t *canvas, double x, double y)
{
    cel_canvas_transform(canvas, 1, 0, 0, 1, x, y);
}

void
cel_canvas_set_transform(cel_canvas_t *canvas, double a, double b, double c, double d, double e,
                         double f)
{
    if (CEL_ARE_FINITE(a, b, c, d, e, f))
        canvas->state.matrix = (cel_matrix_t){a, b, c, d, e, f};
}

void
cel_canvas_reset_transform(cel_canvas_t *canvas)
{
    canvas->state.matrix = CEL_IDENTITY;
}

cel_matrix_t
cel_canvas_get_transform(const cel_canvas_t *canvas)
{
    return canvas->state.matrix;
}
