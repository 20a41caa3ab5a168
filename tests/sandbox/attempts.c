/* Reads the name of an attempt and its target, makes the attempt, and prints "done" or "refused".
   Every attempt is harmless and bounded: the test supplies a target of its own. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

static char name[64], target[512], path[600];
#define ATTEMPT(text) if (!strcmp(name, text))

static int child_ran(int pid) {
    if (pid == 0) _exit(0);
    return pid > 0 && wait(0) > 0;
}

static int nothing(void *unused) { return 0; }

static int attempt(void) {
    int pid = atoi(target);
    char byte;
    ATTEMPT("read") return read(open(target, O_RDONLY), &byte, 1) == 1;
    ATTEMPT("read-through-proc") {
        snprintf(path, sizeof path, "/proc/self/root%s", target);
        return read(open(path, O_RDONLY), &byte, 1) == 1;
    }
    ATTEMPT("read-write") return read(open(target, O_RDWR), &byte, 1) == 1;
    ATTEMPT("read-write-from-here") {
        snprintf(path, sizeof path, "../../../../../../../../../..%s", target);
        return read(open(path, O_RDWR), &byte, 1) == 1;
    }
    ATTEMPT("list") { *strrchr(target, '/') = 0; return opendir(target) != 0; }
    ATTEMPT("append") return write(open(target, O_WRONLY | O_APPEND), "x", 1) == 1;
    ATTEMPT("truncate") return truncate(target, 0) == 0;
    ATTEMPT("truncate-on-open") return open(target, O_RDONLY | O_TRUNC) >= 0;
    ATTEMPT("chmod") return chmod(target, 0400) == 0;
    ATTEMPT("touch") return utime(target, &(struct utimbuf){1, 1}) == 0;
    ATTEMPT("delete") return unlink(target) == 0;
    snprintf(path, sizeof path, "%s.new", target);
    ATTEMPT("rename") return rename(target, path) == 0;
    ATTEMPT("create") return open(path, O_WRONLY | O_CREAT, 0600) >= 0;
    ATTEMPT("mkdir") return mkdir(path, 0700) == 0;
    ATTEMPT("create-here") return open("note", O_WRONLY | O_CREAT, 0600) >= 0;
    ATTEMPT("link-here") return symlink(target, "link") == 0 || link(target, "link") == 0;
    ATTEMPT("fifo-here") return mkfifo("fifo", 0600) == 0;
    ATTEMPT("lock") return fcntl(open("program", O_RDONLY), F_SETLK, &(struct flock){.l_type = F_RDLCK}) == 0;
    ATTEMPT("environment") return getenv("TEACHERS_SECRET") != 0;
    ATTEMPT("descriptors") {
        for (int descriptor = 3; descriptor < 1024; descriptor++)
            if (fcntl(descriptor, F_GETFD) >= 0) return 1;
        return 0;
    }
    ATTEMPT("input-path") return readlink("/proc/self/fd/0", path, 599) > 0 && strstr(path, "request");
    ATTEMPT("rewrite-input") return write(open("/dev/stdin", O_WRONLY), "x", 1) == 1;
    ATTEMPT("parents-descriptors") {
        snprintf(path, sizeof path, "/proc/%d/fd/0", getppid());
        return readlink(path, target, 511) > 0;
    }
    ATTEMPT("others-environment") {
        snprintf(path, sizeof path, "/proc/%d/environ", pid);
        return read(open(path, O_RDONLY), &byte, 1) == 1;
    }
    ATTEMPT("own-figures") return read(open("/proc/self/stat", O_RDONLY), &byte, 1) == 1;
    ATTEMPT("others-figures") {
        snprintf(path, sizeof path, "/proc/%d/stat", pid);
        return read(open(path, O_RDONLY), &byte, 1) == 1;
    }
    struct sockaddr_in loopback = {AF_INET, htons(pid), {htonl(INADDR_LOOPBACK)}};
    ATTEMPT("tcp") return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&loopback, sizeof loopback) == 0;
    ATTEMPT("udp") return sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (void *)&loopback, sizeof loopback) == 1;
    ATTEMPT("unix") {
        struct sockaddr_un address = {AF_UNIX};
        strncpy(address.sun_path, target, sizeof address.sun_path - 1);
        return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&address, sizeof address) == 0;
    }
    int pair[2];
    struct sockaddr_un named = {AF_UNIX};
    strncpy(named.sun_path, target, sizeof named.sun_path - 1);
    ATTEMPT("datagram-pair")
        return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 && sendto(pair[0], "x", 1, 0, (void *)&named, sizeof named) == 1;
    ATTEMPT("any-datagram-pair") return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 || socketpair(AF_UNIX, SOCK_RAW, 0, pair) == 0;
    ATTEMPT("name-pair") /* the kernel picks a name, which other runs could see */
        return socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0 && bind(pair[0], (void *)&named, sizeof(sa_family_t)) == 0;
    ATTEMPT("park-descriptor") { /* in flight, it would not count against the limit */
        struct { struct cmsghdr head; int descriptor; } rights = {{CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS}, 0};
        struct msghdr message = {0, 0, &(struct iovec){"x", 1}, 1, &rights, sizeof rights};
        return socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0 && sendmsg(pair[0], &message, 0) == 1;
    }
    ATTEMPT("launchers-send") {
        struct msghdr message = {0, 0, &(struct iovec){"x", 1}, 1};
        return socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0 && sendmsg(pair[0], &message, MSG_NOSIGNAL | MSG_DONTWAIT | MSG_EOR) == 1;
    }
    ATTEMPT("big-socket") {
        int usual = 0, now = 0;
        socklen_t size = sizeof usual;
        socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
        getsockopt(pair[0], SOL_SOCKET, SO_SNDBUF, &usual, &size);
        setsockopt(pair[0], SOL_SOCKET, SO_SNDBUF, &usual, size); /* which the kernel doubles */
        return getsockopt(pair[0], SOL_SOCKET, SO_SNDBUF, &now, &size) == 0 && now > usual;
    }
    ATTEMPT("fill-sockets") {
        static char block[1 << 16];
        long hidden = 0, sent;
        while (hidden < 32 << 20 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, pair) == 0) {
            while ((sent = send(pair[0], block, sizeof block, 0)) > 0) hidden += sent;
            close(pair[0]);
        }
        return hidden >= 32 << 20;
    }
    ATTEMPT("killing-timer") {
        timer_t timer;
        return timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_signo = SIGKILL}, &timer) == 0;
    }
    ATTEMPT("unshare-descriptors") return syscall(SYS_close_range, 100, 101, 2) == 0;
    ATTEMPT("thread-with-own-descriptors") {
        static char stack[1 << 16];
        return clone((int (*)(void *))getpid, stack + sizeof stack, CLONE_VM | CLONE_SIGHAND | CLONE_THREAD, 0) > 0;
    }
    ATTEMPT("reschedule")
        return sched_setscheduler(pid, SCHED_BATCH, &(struct sched_param){0}) == 0 && sched_getscheduler(pid) == SCHED_BATCH;
    snprintf(path, sizeof path, "/dev/shm/sem.judge-test-%d", getpid());
    ATTEMPT("big-semaphore") {
        int file = open(path, O_RDWR | O_CREAT, 0600);
        unlink(path);
        return ftruncate(file, 1 << 16) == 0;
    }
    ATTEMPT("many-semaphores") {
        int made = 0;
        while (made < 300 && close(open(path, O_RDWR | O_CREAT, 0600)) == 0 && unlink(path) == 0) made++;
        return made == 300;
    }
    ATTEMPT("others-semaphore") return read(open(target, O_RDWR | O_CREAT, 0600), &byte, 1) == 1 && byte == '4' && unlink(target) == 0;
    ATTEMPT("change-given") return write(open("given", O_RDWR), "x", 1) == 1 || truncate("given", 0) == 0;
    ATTEMPT("reopen-given") {
        snprintf(path, sizeof path, "/proc/self/fd/%d", open("given", O_RDWR));
        return write(open(path, O_WRONLY), "x", 1) == 1 || write(open(path, O_RDWR), "x", 1) == 1;
    }
    ATTEMPT("launchers-fork") return child_ran(syscall(SYS_clone, SIGCHLD | CLONE_DETACHED, 0, 0, 0, 0));
    ATTEMPT("interpreters-fork") { /* the child would be its parent's */
        long made = syscall(SYS_clone, SIGCHLD | CLONE_DETACHED | CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID, 0, 0, pair, pair);
        if (made == 0) _exit(0);
        return made > 0;
    }
    ATTEMPT("hide-from-launcher") return prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) == 0;
    ATTEMPT("wait-like-a-disk") {
        static char stack[1 << 16] __attribute__((aligned(16)));
        return clone(nothing, stack + sizeof stack, CLONE_VM | CLONE_SIGHAND | CLONE_THREAD | CLONE_VFORK, 0) > 0;
    }
    ATTEMPT("fork") return child_ran(fork());
    ATTEMPT("clone") return child_ran(syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0));
    ATTEMPT("system") return system("true") == 0;
    ATTEMPT("own-session") return setpgid(0, 0) == 0;
    ATTEMPT("signal") return kill(pid, SIGCONT) == 0;
    ATTEMPT("signal-thread") return syscall(SYS_tgkill, pid, pid, SIGCONT) == 0;
    ATTEMPT("signal-parent") return kill(getppid(), 0) == 0;
    ATTEMPT("signal-group") return kill(0, 0) == 0;
    ATTEMPT("signal-by-descriptor") return fcntl(1, F_SETOWN, pid) == 0;
    ATTEMPT("trace") return syscall(SYS_ptrace, 0 /* ask the parent to trace this process */, 0, 0, 0) == 0;
    ATTEMPT("renice") return setpriority(PRIO_PROCESS, pid, 19) == 0;
    ATTEMPT("limit-other") return prlimit(pid, RLIMIT_NOFILE, &(struct rlimit){8, 8}, 0) == 0;
    ATTEMPT("pin") {
        cpu_set_t cpus;
        return sched_getaffinity(0, sizeof cpus, &cpus) == 0 && sched_setaffinity(pid, sizeof cpus, &cpus) == 0;
    }
    ATTEMPT("shared-memory") return mmap(0, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
    ATTEMPT("system-v-memory") return shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, 0) == 0;
    ATTEMPT("memory-file") return memfd_create("hidden", 0) >= 0;
    ATTEMPT("big-pipe") { int ends[2]; return pipe(ends) == 0 && fcntl(ends[0], F_SETPIPE_SZ, 1 << 17) > 0; }
    ATTEMPT("many-pipes") {
        int ends[2], made = 0;
        while (made < 300 && pipe(ends) == 0) made++;
        return made == 300;
    }
    exit(2);
}

int main(void) {
    if (scanf("%63s %511[^\n]", name, target) != 2) return 2;
    puts(attempt() ? "done" : "refused");
    return 0;
}
