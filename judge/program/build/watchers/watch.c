/* Linked into a program to say where it is; watching.py describes what it prints. It is C89 with gcc's
   extensions, since a problem's flags apply to it too. It makes system calls by number, since a student's
   function may be called `write`. */

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

#define FRAMES 64

static long step_kb, seen_kb, report = -1;
static int is_busy, is_idle, frames;
static char text[32 + 12 * FRAMES], *end;

static void put(const char *word) {
    while (*word) *end++ = *word++;
}

static void put_number(unsigned long number, unsigned base) {
    if (number >= base) put_number(number / base, base);
    *end++ = "0123456789abcdef"[number % base];
}

static _Unwind_Reason_Code put_frame(struct _Unwind_Context *context, void *unused) {
    int is_exact = 0;
    unsigned long address = _Unwind_GetIPInfo(context, &is_exact);
    if (address && address <= 0xffffffff) { /* shared libraries lie higher */
        put(" 0x");
        put_number(address - !is_exact, 16); /* a call returns to what may be the next line */
    }
    return ++frames < FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void sample(long grown_kb) {
    if (report < 0 || __sync_lock_test_and_set(&is_busy, 1)) return;
    end = text, frames = 0;
    put("\n@at ");
    put_number(grown_kb, 10);
    if (!is_idle) _Unwind_Backtrace(put_frame, 0);
    put("\n");
    syscall(SYS_write, report, text, end - text);
    __sync_lock_release(&is_busy);
}

static long ms_of(struct rusage *used) { return 1000 * used->ru_utime.tv_sec + used->ru_utime.tv_usec / 1000; }

static void tick(int unused) {
    struct rusage used, own;
    syscall(SYS_getrusage, RUSAGE_THREAD, &own);
    syscall(SYS_getrusage, RUSAGE_SELF, &used);
    is_idle = ms_of(&used) > 2 * ms_of(&own) + 10; /* this thread only waits for another */
    if (used.ru_maxrss - seen_kb < step_kb) return;
    sample(used.ru_maxrss - seen_kb);
    seen_kb = used.ru_maxrss;
}

#ifdef __GLIBC__
/* A large block takes memory only where it is filled, but the line to mend is the one that asks for it. */
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t);

static void *noted(void *block, size_t bytes) {
    if (block && step_kb && bytes / 1024 > 32 * (size_t)step_kb) sample(2 * (bytes / 1024));
    return block;
}

__attribute__((weak)) void *malloc(size_t bytes) { return noted(__libc_malloc(bytes), bytes); }

__attribute__((weak)) void *calloc(size_t count, size_t bytes) {
    return noted(__libc_calloc(count, bytes), count * bytes);
}
#endif

__attribute__((constructor(101))) static void start(void) {
    static struct itimerval timer = {{0, 1000}, {0, 1000}};
    static struct sigaction action;
    const char *step = getenv("JUDGE_WATCH_KB");
    while (step && *step) step_kb = 10 * step_kb + *step++ - '0';
    report = syscall(SYS_dup, 2);
    action.sa_handler = tick;
    action.sa_flags = SA_RESTART;
    sigaction(SIGALRM, &action, 0);
    syscall(SYS_setitimer, ITIMER_REAL, &timer, 0);
}
