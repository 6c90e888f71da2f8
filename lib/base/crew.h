/*
 * The threads that help with work. They stay for a second after the last, since waking one costs
 * less than starting one, and on a busy machine nobody has to wait for one that came too late.
 */
#ifndef CEL_BASE_CREW_H
#define CEL_BASE_CREW_H

#include <fenv.h>
#include <stdint.h>

typedef struct cel_offer {
    void (*help)(void *data, int helper); /* the helpers count from 1 */
    void *data;
    int places; /* that are still open */
    int joined, left;
    /* The offerer's, which a new thread would have inherited. An idle one takes no signal. */
    fenv_t arithmetic;
    uint64_t blocked_signals;
    struct cel_offer *next;
} cel_offer_t;

/* Set `help`, `data` and at least one place, and zero the rest. It may be that no helper comes. */
void cel_crew_offer(cel_offer_t *offer);

/* Lets no more join, and waits for those that did, and for any thread that is just starting. */
void cel_crew_close(cel_offer_t *offer);

#endif
