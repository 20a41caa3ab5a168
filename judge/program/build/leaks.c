/* Linked into a program that is built with AddressSanitizer, whose own search for leaks needs ptrace and a
   second process, which no run may have. As the program ends, this reports one block of memory that no
   variable leads to any more. It is C89 with gcc's extensions, since a problem's flags apply to it too. */

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))
#define FRAMES 16

int __sanitizer_install_malloc_and_free_hooks(void (*)(void *, size_t), void (*)(void *));
int __sanitizer_get_ownership(void *);
size_t __sanitizer_get_allocated_size(void *);
size_t __asan_get_alloc_stack(void *, void **, size_t, int *);
int __real_main(int, char **, char **);
extern char __libc_single_threaded;

typedef struct Block { char *start, *end; int is_reached; struct Block *next; } Block;

static Block *blocks; /* every live block, and some that have been freed */
static size_t count, room;
static char *stack_top; /* while `main` runs */
static int has_given_up;

UNCHECKED static void sort_blocks(void) { /* Shell's way, as qsort would allocate */
    size_t gap, i, at;
    for (gap = count / 2; gap; gap = gap == 2 ? 1 : gap * 5 / 11)
        for (i = gap; i < count; i++) {
            char *start = blocks[i].start;
            for (at = i; at >= gap && blocks[at - gap].start > start; at -= gap)
                blocks[at].start = blocks[at - gap].start;
            blocks[at].start = start;
        }
}

UNCHECKED static void drop_freed(void) {
    size_t i, kept = 0;
    sort_blocks();
    for (i = 0; i < count; i++)
        if ((!kept || blocks[kept - 1].start != blocks[i].start) && __sanitizer_get_ownership(blocks[i].start))
            blocks[kept++].start = blocks[i].start;
    count = kept;
}

UNCHECKED static void note_malloc(void *start, size_t size) {
    if ((has_given_up |= !__libc_single_threaded)) return; /* the other threads' stacks cannot be found */
    if (count == room) {
        drop_freed();
        if (count >= room / 2) {
            size_t bytes = room * sizeof(Block);
            blocks = mremap(blocks, bytes, 2 * bytes, MREMAP_MAYMOVE);
            room *= 2;
            if ((has_given_up = blocks == MAP_FAILED)) return;
        }
    }
    blocks[count++].start = start;
}

static void note_free(void *start) {}

UNCHECKED static Block *block_at(char *address) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (address < blocks[middle].start) high = middle;
        else if (address > blocks[middle].end) low = middle + 1;
        else return &blocks[middle];
    }
    return NULL;
}

/* Marks each block that these bytes lead to, in any number of steps. */
UNCHECKED static void follow(char *from, char *to) {
    Block *waiting = NULL, *found;
    for (;;) {
        char **word = (char **)(from + -(size_t)from % sizeof *word);
        for (; (char *)(word + 1) <= to; word++)
            if (*word && (found = block_at(*word)) && !found->is_reached) {
                found->is_reached = 1;
                found->next = waiting;
                waiting = found;
            }
        if (!waiting) return;
        from = waiting->start, to = waiting->end, waiting = waiting->next;
    }
}

UNCHECKED static int follow_globals(struct dl_phdr_info *module, size_t size, void *unused) {
    const ElfW(Phdr) *part = module->dlpi_phdr;
    if (strstr(module->dlpi_name, "/libasan")) return 0;
    for (; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
        char *start = part->p_type == PT_TLS ? module->dlpi_tls_data : (char *)module->dlpi_addr + part->p_vaddr;
        if (start && (part->p_type == PT_TLS || (part->p_type == PT_LOAD && part->p_flags & PF_W)))
            follow(start, start + part->p_memsz);
    }
    return 0;
}

UNCHECKED __attribute__((constructor(101))) static void start_noting(void) {
    room = 4096;
    blocks = mmap(NULL, room * sizeof(Block), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    __sanitizer_install_malloc_and_free_hooks(note_malloc, note_free);
}

/* What a `main` that has returned left on the stack is no variable any more. */
UNCHECKED int __wrap_main(int argc, char **argv, char **environment) {
    int exit_code;
    stack_top = __builtin_frame_address(0);
    exit_code = __real_main(argc, argv, environment);
    stack_top = NULL;
    return exit_code;
}

/* It runs after the program's own exit handlers and destructors. */
UNCHECKED __attribute__((destructor(101))) static void report_leak(void) {
    Block *block, *leak = NULL;
    void *frames[FRAMES];
    size_t depth, i;
    int thread;
    if (has_given_up || !__libc_single_threaded) return;
    has_given_up = 1;
    drop_freed();
    for (block = blocks; block < blocks + count; block++)
        block->end = block->start + __sanitizer_get_allocated_size(block->start);
    dl_iterate_phdr(follow_globals, NULL);
    if (stack_top) follow(__builtin_frame_address(0), stack_top);
    /* The last that is not reached from an earlier one is the head of whatever was lost. */
    for (block = blocks; block < blocks + count; block++)
        if (!block->is_reached) leak = block, follow(block->start, block->end);
    if (!leak) return;
    fprintf(stderr, "\nERROR: AddressSanitizer: leak\n");
    depth = __asan_get_alloc_stack(leak->start, frames, FRAMES, &thread);
    for (i = 0; i < depth; i++) fprintf(stderr, "@%p\n", frames[i]);
    fflush(stderr);
    signal(SIGABRT, SIG_DFL);
    raise(SIGABRT);
}
