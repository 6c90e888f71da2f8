/* The order in which a tag plays its frames. */
#ifndef CEL_FORMAT_PLAYBACK_H
#define CEL_FORMAT_PLAYBACK_H

#include <celtree/base.h>

typedef struct cel_playback {
    bool is_reversed, ping_pongs;
    size_t passes; /* 0 for ever; each way of a ping-pong is one */
} cel_playback_t;

/* Aseprite's words, by its numbers for them. */
static inline const char *
cel_direction_name(unsigned direction)
{
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};

    return direction < 4 ? names[direction] : NULL;
}

static inline cel_playback_t
cel_playback(unsigned direction, size_t passes)
{
    return (cel_playback_t){direction == 1 || direction == 3, direction == 2 || direction == 3,
                            passes};
}

static inline unsigned
cel_playback_direction(cel_playback_t playback)
{
    return 2U * playback.ping_pongs + playback.is_reversed;
}

/* The steps in all its passes over `count` frames, or before it starts again. */
static inline uint64_t
cel_playback_length(cel_playback_t playback, size_t count)
{
    if (!playback.ping_pongs || count == 1)
        return (uint64_t)count * (playback.passes ? playback.passes : 1);
    /* The frame at which it turns is shown once. */
    return playback.passes ? (uint64_t)(count - 1) * playback.passes + 1 : 2 * (count - 1);
}

/* Which of `count` frames it shows at `step`. */
static inline size_t
cel_playback_frame(cel_playback_t playback, size_t count, uint64_t step)
{
    if (count <= 1)
        return 0;
    size_t period = count + (playback.ping_pongs ? count - 2 : 0), phase = step % period,
           along = phase < count ? phase : period - phase;

    return playback.is_reversed ? count - 1 - along : along;
}

#endif
