// Times calls between a host and the app, and the same calls between it and twin.c. Prints a line for each.
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CALLS = 20000000 };

void *roc_alloc(size_t size, size_t alignment) { return malloc(size); }
void *roc_realloc(void *block, size_t size, size_t alignment) { return realloc(block, size); }
void roc_dealloc(void *block, size_t alignment) { free(block); }
void roc_crashed(const char *text, size_t length) { abort(); }
void roc_dbg(const char *text, size_t length) {}
void roc_expect_failed(const char *text, size_t length) {}

void roc_greet(uint64_t times), c_greet(uint64_t times);
uint64_t *roc_init(uint64_t items), *c_init(uint64_t items);
uint64_t roc_size(uint64_t *box), c_size(uint64_t *box);

typedef struct { char bytes[23]; uint8_t length; } Str;
static uint64_t total;
void host_touch(Str text) { total += text.length & 0x7f; }

// Nanoseconds for each call since `start`, once they are seen to have added up to what they should.
static double since(clock_t start, uint64_t expected) {
    if (total != expected) abort();
    total = 0;
    return (double)(clock() - start) / CLOCKS_PER_SEC * 1e9 / CALLS;
}

static double time_greeting(void greet(uint64_t)) {
    clock_t start = clock();
    greet(CALLS);
    return since(start, CALLS / 2 * 11);
}

static double time_box(uint64_t *init(uint64_t), uint64_t size(uint64_t *), uint64_t items) {
    uint64_t *box = init(items);
    clock_t start = clock();
    for (int call = 0; call < CALLS; call++) {
        ++*(_Atomic uint64_t *)(box - 1);
        total += size(box);
    }
    return since(start, CALLS * items);
}

int main(void) {
    printf("A hosted call with a short string\t%f\t%f\n", time_greeting(roc_greet), time_greeting(c_greet));
    for (uint64_t items = 10; items <= 1000000; items *= 100000)
        printf("A call into Roc with a `Box` of %lu strings\t%f\t%f\n", items, time_box(roc_init, roc_size, items),
               time_box(c_init, c_size, items));
}
