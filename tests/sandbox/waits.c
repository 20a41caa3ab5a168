/* Spends time in the way that its argument names. Each way ends by itself. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define WAY(text) if (!strcmp(argv[1], text))

static void *work(void *unused) {
    for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 100;) continue;
    return 0;
}

static void *rest(void *unused) { sleep(20); return 0; }

int main(int argc, char **argv) {
    static char block[1 << 20];
    pthread_t thread;
    WAY("threads in turn") for (int i = 0; i < 10; i++) pthread_create(&thread, 0, work, 0), pthread_join(thread, 0);
    WAY("processes in turn") for (int i = 0; i < 10; i++) fork() ? (void)wait(0) : _exit(!!work(0));
    WAY("print") for (int i = 0; i < 8; i++) work(0), write(1, block, sizeof block / 2);
    WAY("sleep") rest(0);
    WAY("join") pthread_create(&thread, 0, rest, 0), pthread_join(thread, 0);
    WAY("child") fork() ? wait(0) : rest(0);
    WAY("chatter") for (int i = 0; i < 10000; i++) write(1, "x", 1), write(2, block, 1 << 15), usleep(2000);
    WAY("break rules") for (time_t start = time(0); time(0) - start < 20;) open("a/b/c/d/e/f", O_WRONLY | O_CREAT, 0);
    return 0;
}
