#include "diff-pair.h"

#include "files.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct input {
    const char *path;
    cel_image_t *image;
    bool is_animated; /* the only thing that decoding warns of */
    int code;
} input_t;

static void
hear_warning(void *data, const char *message)
{
    ((input_t *)data)->is_animated = true;
    cli_warn(message);
}

static cel_status_t
load(void *inputs, size_t index, int jobs, cel_error_t *unused)
{
    input_t *input = (input_t *)inputs + index;
    cel_context_t context = cel_context_defaults();
    cel_error_t error;
    cel_bytes_t bytes;

    (void)jobs, (void)unused;
    context.warn = hear_warning;
    context.warn_data = input;
    if (strcmp(input->path, "-") != 0) {
        input->code =
            cli_check(cel_image_load(&context, input->path, &input->image, &error), &error);
    } else if ((input->code = cli_read_stdin(&bytes)) == CLI_OK) {
        if (cel_image_decode(&context, bytes.data, bytes.size, &input->image, &error) != CEL_OK)
            input->code = cli_fail("stdin: %s", error.message);
        free(bytes.data);
    }
    return CEL_OK;
}

/* Decoding is nearly all of a comparison's cost, so the two files share it between two threads. */
static int
load_both(input_t inputs[2])
{
    cel_batch_run(2, 2, load, inputs, NULL);
    return inputs[0].code != CLI_OK ? inputs[0].code : inputs[1].code;
}

static int
write_picture(const cli_diff_request_t *request, const cel_diff_t *diff,
              const cel_image_t *backdrop)
{
    cel_image_t *picture = NULL;
    cel_encode_options_t encoding = cel_encode_options_defaults();
    cel_bytes_t bytes = {0};
    cel_error_t error;

    if (cli_is_same_file(request->output, request->paths[0]) ||
        cli_is_same_file(request->output, request->paths[1]))
        return cli_fail("%s: the diff would replace an image that it compares", request->output);
    cel_status_t status = cel_image_format_find(request->output, &encoding.format, &error);
    if (status == CEL_OK)
        status = cel_diff_draw(diff, backdrop, &picture, &error);
    if (status == CEL_OK)
        status = cel_image_encode(picture, &encoding, &bytes, &error);
    int code = status == CEL_OK ? cli_write(request->output, bytes.data, bytes.size)
                                : cli_check(status, &error);
    free(bytes.data);
    cel_image_destroy(picture);
    return code;
}

static int
compare_images(const cli_diff_request_t *request, const input_t inputs[2], cli_pair_t *pair)
{
    cel_diff_t *diff;
    cel_error_t error;

    if (cel_diff_create(inputs[0].image, inputs[1].image, &request->options, &diff, &error) !=
        CEL_OK)
        return cli_fail("%s", error.message);
    pair->result = *cel_diff_result(diff);
    for (int i = 0; i < 2; i++) {
        pair->sizes[i][0] = cel_image_width(inputs[i].image);
        pair->sizes[i][1] = cel_image_height(inputs[i].image);
    }
    bool draws = request->output && (request->draws_passes || !pair->result.passed);
    int code = draws ? write_picture(request, diff, inputs[0].image) : CLI_OK;
    cel_diff_destroy(diff);
    return code == CLI_OK && !pair->result.passed ? CLI_DIFFERENT : code;
}

static bool
have_same_bytes(const char *const paths[2])
{
    FILE *files[2];
    int first = 0, second = 0;

    for (int i = 0; i < 2; i++)
        files[i] = strcmp(paths[i], "-") == 0 ? NULL : fopen(paths[i], "rbe");
    while (files[0] && files[1] && first == second && first != EOF) {
        first = getc(files[0]);
        second = getc(files[1]);
    }
    for (int i = 0; i < 2; i++) {
        if (files[i])
            fclose(files[i]);
    }
    return first == EOF && second == EOF;
}

int
cli_pair_compare(const cli_diff_request_t *request, cli_pair_t *pair)
{
    input_t inputs[2] = {{.path = request->paths[0]}, {.path = request->paths[1]}};
    int code = load_both(inputs);

    if (code == CLI_OK)
        code = compare_images(request, inputs, pair);
    if (code == CLI_OK && (inputs[0].is_animated || inputs[1].is_animated) &&
        !have_same_bytes(request->paths))
        code = cli_fail("%s and %s may differ after their first frame; compare folders of frames",
                        request->paths[0], request->paths[1]);
    cel_image_destroy(inputs[0].image);
    cel_image_destroy(inputs[1].image);
    return code;
}

void
cli_pair_print(const cli_pair_t *pair, FILE *stream)
{
    const cel_diff_result_t *result = &pair->result;
    cel_rect_t bounds = result->bounds;

    if (!result->same_size)
        fprintf(stream, "different sizes, %dx%d and %dx%d", pair->sizes[0][0], pair->sizes[0][1],
                pair->sizes[1][0], pair->sizes[1][1]);
    else
        fputs(!result->passed ? "different" : result->differing ? "within budget" : "same", stream);
    if (result->differing)
        fprintf(stream, ": %" PRIu64 " px (%.3g%%), by up to %d of 255, within %dx%d at %d,%d",
                result->differing, 100 * (double)result->differing / result->width / result->height,
                result->max_delta, bounds.width, bounds.height, bounds.x, bounds.y);
    if (result->excused)
        fprintf(stream, "; %" PRIu64 " px excused", result->excused);
    fputc('\n', stream);
}

void
cli_pair_print_json(const cli_pair_t *pair)
{
    const cel_diff_result_t *result = &pair->result;

    printf("\"differing\": %" PRIu64 ", \"max_delta\": %d, \"bounds\": ", result->differing,
           result->max_delta);
    if (result->differing)
        printf("[%d, %d, %d, %d]", result->bounds.x, result->bounds.y, result->bounds.width,
               result->bounds.height);
    else
        fputs("null", stdout);
    if (!result->same_size)
        printf(", \"sizes\": [[%d, %d], [%d, %d]]", pair->sizes[0][0], pair->sizes[0][1],
               pair->sizes[1][0], pair->sizes[1][1]);
}
