#include "base/crew.h"

#include "base/memory.h"
#include "base/system/system.h"

#include <pthread.h>
#include <time.h>

enum {
    IDLE_SECONDS = 1,
    STACK_SIZE = 8 << 20 /* as on Linux; macOS would give 512 KB */
};

static struct {
    pthread_mutex_t lock;
    pthread_cond_t has_offer, has_news;
    cel_offer_t *offers; /* those with open places */
    int spare;           /* the threads that are not helping, less the open places */
    int starting;
} crew;

static void
withdraw(cel_offer_t *offer)
{
    cel_offer_t **link = &crew.offers;

    while (*link && *link != offer)
        link = &(*link)->next;
    if (*link)
        *link = offer->next;
}

/* NULL if none came. */
static cel_offer_t *
await_offer(void)
{
    struct timespec end;

    clock_gettime(CLOCK_REALTIME, &end);
    end.tv_sec += IDLE_SECONDS;
    while (!crew.offers && pthread_cond_timedwait(&crew.has_offer, &crew.lock, &end) == 0)
        continue;
    return crew.offers;
}

static void *
take_offers(void *unused)
{
    pthread_mutex_lock(&crew.lock);
    if (--crew.starting == 0)
        pthread_cond_broadcast(&crew.has_news);
    for (cel_offer_t *offer; (offer = await_offer()); crew.spare++) {
        const int helper = ++offer->joined;
        if (--offer->places == 0)
            withdraw(offer);
        pthread_mutex_unlock(&crew.lock);
        fesetenv(&offer->arithmetic);
        cel_system_block_signals(offer->blocked_signals);
        offer->help(offer->data, helper);
        cel_system_block_signals(UINT64_MAX);
        pthread_mutex_lock(&crew.lock);
        if (++offer->left == offer->joined)
            pthread_cond_broadcast(&crew.has_news);
    }
    crew.spare--;
    pthread_mutex_unlock(&crew.lock);
    return unused;
}

static bool
start_thread(void)
{
    pthread_attr_t attributes;
    pthread_t thread;

    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    const bool has_started = pthread_create(&thread, &attributes, take_offers, NULL) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

static void
begin_with_nobody(void)
{
    pthread_mutex_init(&crew.lock, NULL);
    pthread_cond_init(&crew.has_offer, NULL);
    pthread_cond_init(&crew.has_news, NULL);
    crew.offers = NULL;
    crew.spare = crew.starting = 0;
}

static void
set_up(void)
{
    begin_with_nobody();
    cel_system_expect_threads(begin_with_nobody);
}

void
cel_crew_offer(cel_offer_t *offer)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const int places = offer->places;

    pthread_once(&once, set_up);
    fegetenv(&offer->arithmetic);
    offer->blocked_signals = cel_system_block_signals(UINT64_MAX);
    pthread_mutex_lock(&crew.lock);
    offer->next = crew.offers;
    crew.offers = offer;
    int missing = MIN(MAX(places - crew.spare, 0), places);
    crew.spare += missing - places;
    crew.starting += missing;
    pthread_mutex_unlock(&crew.lock);
    for (int i = missing; i < places; i++)
        pthread_cond_signal(&crew.has_offer);
    while (missing > 0 && start_thread())
        missing--;
    cel_system_block_signals(offer->blocked_signals);
    if (missing == 0)
        return;
    pthread_mutex_lock(&crew.lock);
    crew.spare -= missing;
    crew.starting -= missing;
    pthread_cond_broadcast(&crew.has_news);
    pthread_mutex_unlock(&crew.lock);
}

void
cel_crew_close(cel_offer_t *offer)
{
    pthread_mutex_lock(&crew.lock);
    withdraw(offer);
    crew.spare += offer->places;
    /* The program may exit next, which a thread that is only half made takes badly under Wine. */
    while (offer->left < offer->joined || crew.starting > 0)
        pthread_cond_wait(&crew.has_news, &crew.lock);
    pthread_mutex_unlock(&crew.lock);
}
