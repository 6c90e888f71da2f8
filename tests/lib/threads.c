/* The threads that stay between one piece of work and the next. */
#include "base/parallel.h"
#include "base/system/system.h"
#include "support/support.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    JOBS = 4
};

typedef struct meeting {
    atomic_int present;
    atomic_bool has_come[JOBS];
    atomic_int newcomers;
} meeting_t;

/* Ends only once every job has a thread. */
static cel_status_t
attend(void *data, size_t index, int worker, cel_error_t *error)
{
    static _Thread_local bool has_attended;
    meeting_t *meeting = data;

    (void)index, (void)error;
    meeting->newcomers += !has_attended;
    has_attended = true;
    for (meeting->present++; meeting->present < JOBS;)
        cel_system_sleep(1);
    return worker < JOBS && !atomic_exchange(&meeting->has_come[worker], true)
               ? CEL_OK
               : CEL_ERROR_CANCELLED;
}

/* How many of the threads were new, or -1 if two shared a worker's number. */
static int
meet(void)
{
    meeting_t meeting = {0};

    return cel_parallel_for(JOBS, JOBS, attend, &meeting, NULL) == CEL_OK ? meeting.newcomers : -1;
}

TEST(the_same_threads_help_again)
{
    int newcomers = 0;

    for (int round = 0; round < 50; round++) {
        const int count = meet();
        ck_assert_int_ge(count, 0);
        newcomers += count;
    }
    /* A stalled machine may let them go once or twice. */
    ck_assert_int_le(newcomers, 3 * JOBS);
}

TEST(new_threads_come_when_the_idle_ones_have_gone)
{
    ck_assert_int_ge(meet(), 0);
    cel_system_sleep(1300);
    ck_assert_int_ge(meet(), 0);
}

static cel_status_t
hold_meeting(void *data, size_t index, int worker, cel_error_t *error)
{
    (void)data, (void)index, (void)worker, (void)error;
    return meet() >= 0 ? CEL_OK : CEL_ERROR_CANCELLED;
}

TEST(work_inside_work_gets_threads_of_its_own)
{
    assert_ok(cel_parallel_for(40, 3, hold_meeting, NULL, &test_error));
}

static cel_status_t
count_run(void *runs, size_t index, int worker, cel_error_t *error)
{
    (void)worker, (void)error;
    ((int *)runs)[index]++;
    return CEL_OK;
}

TEST(a_helper_that_comes_late_finds_nothing_of_finished_work)
{
    for (int round = 0; round < 5000; round++) {
        int runs[JOBS] = {0};
        if (cel_parallel_for(JOBS, JOBS, count_run, runs, NULL) != CEL_OK ||
            memcmp(runs, (int[JOBS]){1, 1, 1, 1}, sizeof runs) != 0)
            ck_abort_msg("a task of round %d did not run once", round);
    }
    ck_assert_int_ge(meet(), 0);
}

TEST(a_forked_child_gets_threads_of_its_own)
{
    int status;

    ck_assert_int_ge(meet(), 0);
    const pid_t child = fork();
    if (child == 0)
        _exit(meet() == JOBS - 1 ? 0 : 1);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
}

TEST(a_signal_waits_for_the_programs_own_thread)
{
    sigset_t signals;
    int number;

    ck_assert_int_ge(meet(), 0);
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    kill(getpid(), SIGUSR1);
    sigwait(&signals, &number);
    ck_assert_int_eq(number, SIGUSR1);
}

static cel_status_t
check_inheritance(void *data, size_t index, int worker, cel_error_t *error)
{
    sigset_t blocked;

    CEL_TRY(attend(data, index, worker, error));
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    return fegetround() == FE_UPWARD && sigismember(&blocked, SIGUSR1) &&
                   !sigismember(&blocked, SIGTERM)
               ? CEL_OK
               : CEL_ERROR_CANCELLED;
}

TEST(helpers_round_and_block_signals_as_their_caller_does_now)
{
    sigset_t signals;

    ck_assert_int_ge(meet(), 0);
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR1);
    pthread_sigmask(SIG_SETMASK, &signals, NULL);
    fesetround(FE_UPWARD);
    assert_ok(cel_parallel_for(JOBS, JOBS, check_inheritance, &(meeting_t){0}, &test_error));
    fesetround(FE_TONEAREST);
}

TEST(a_library_that_is_closed_stays_for_its_idle_threads)
{
    char path[4096];
    __typeof__(cel_parallel_for) *run;

    snprintf(path, sizeof path, "%s/lib/.libs/libceltree.so", getenv("BUILD_DIR"));
    void *library = dlopen(path, RTLD_LAZY);
    ck_assert_ptr_nonnull(library);
    *(void **)&run = dlsym(library, "cel_parallel_for");
    assert_ok(run(JOBS, JOBS, attend, &(meeting_t){0}, &test_error));
    dlclose(library);
    ck_assert_ptr_nonnull(dlopen(path, RTLD_LAZY | RTLD_NOLOAD));
}
