// What the app does, in C. It is a file of its own so that, like the app, it is never inlined into the host.
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct { char bytes[23]; uint8_t length; } Str;
void host_touch(Str text);

void c_greet(uint64_t times) {
    for (uint64_t round = 0; round < times; round++)
        host_touch(round % 2 == 0 ? (Str){ "Hello", 0x85 } : (Str){ "World!", 0x86 });
}

uint64_t *c_init(uint64_t items) {
    uint64_t *block = calloc(2 + 3 * items, sizeof *block);
    block[0] = 1, block[1] = items;
    return block + 1;
}

uint64_t c_size(uint64_t *box) {
    uint64_t size = *box;
    if (--*(_Atomic uint64_t *)(box - 1) == 0) free(box - 1);
    return size;
}
