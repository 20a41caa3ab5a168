#define _GNU_SOURCE
#include <arpa/inet.h>
#include <assert.h>
#include <dirent.h>
#include <fcntl.h>
#include <locale.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

static void *post(void *semaphore) { sem_post(semaphore); return 0; }
static int nothing(void *unused) { return 0; }

static int library(void) {
    int a, b, ends[2];
    char text[64];
    struct stat about;
    assert(fscanf(fopen("data.txt", "r+"), "%d", &a) == 1 && fscanf(fopen("data.txt", "r"), "%*d %d", &b) == 1);
    assert(stat("data.txt", &about) == 0 && about.st_size == 6 && readdir(opendir(".")));
    assert(fopen("/dev/null", "w") && fopen("/dev/stderr", "w") && !fopen("absent.txt", "r+"));
    assert(fread(text, 1, 8, fopen("/dev/urandom", "r")) == 8);

    assert((char)EOF == EOF); /* on ARM too, or a common loop over getchar() would never end */

    setenv("TZ", "Asia/Shanghai", 1);
    assert(localtime(&(time_t){0})->tm_hour == 8 && clock() >= 0);
    assert(setlocale(LC_ALL, "") && mbstowcs(0, "是", 0) == 1);

    pthread_t thread;
    thrd_t other;
    sem_t *named = sem_open("/turns", O_CREAT, 0600, 0);
    assert(named != SEM_FAILED && !pthread_create(&thread, 0, post, named) && !sem_wait(named));
    assert(!pthread_join(thread, 0) && !sem_unlink("/turns"));
    assert(thrd_create(&other, nothing, 0) == thrd_success && thrd_join(other, 0) == thrd_success);

    struct itimerspec soon = {.it_value.tv_nsec = 1000};
    signal(SIGALRM, SIG_IGN);
    int ticking = timerfd_create(CLOCK_MONOTONIC, 0);
    assert(!timerfd_settime(ticking, 0, &soon, 0) && read(ticking, text, 8) == 8 && !raise(SIGALRM));
    assert(!socketpair(AF_UNIX, SOCK_STREAM, 0, ends) && send(ends[0], "x", 1, 0) == 1 && recv(ends[1], text, 1, 0) == 1);

    struct rusage used;
    assert(!getrusage(RUSAGE_SELF, &used) && sysconf(_SC_NPROCESSORS_ONLN) > 0 && sysconf(_SC_PHYS_PAGES) > 0);
    return a + b;
}

int main(void) {
    char word[16];
    scanf("%15s", word);
    if (*word == 'p') popen("true", "r");
    if (*word == 'f') fopen("out.txt", "w");
    if (*word == 'n') bind(socket(AF_INET, SOCK_STREAM, 0), (void *)&(struct sockaddr_in){AF_INET, 0, {htonl(INADDR_LOOPBACK)}}, 16);
    printf("%d\n", *word == 'l' ? library() : 7);
}
