/* Calls the functions of Calls.roc through a C library, and times them as ../serve.rs describes. */
#include "calls.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

typedef struct {
    calls_ListU64 numbers;
    calls_Str text;
    calls_ListF64 floats;
    calls_ListStr words;
} Inputs;

/* A call that fails gives zero, which the checksum shows. */
static uint64_t run(int call, uint64_t turn, const Inputs *inputs) {
    uint64_t result;
    if (call == 0) {
        calls_add(turn, 1, &result);
    } else if (call == 1) {
        calls_largest(inputs->numbers, &result);
    } else if (call == 2) {
        calls_Str text;
        calls_shout(inputs->text, &text);
        result = text.len;
        calls_Str_free(&text);
    } else if (call == 3) {
        calls_ListF64 floats;
        calls_halve(inputs->floats, &floats);
        result = floats.len;
        calls_ListF64_free(&floats);
    } else {
        calls_ListStr words;
        calls_shout_each(inputs->words, &words);
        result = words.len;
        calls_ListStr_free(&words);
    }
    return result;
}

int main(int count, char **arguments) {
    size_t size = strtoul(arguments[count - 1], NULL, 10);
    uint64_t *numbers = calloc(size, sizeof *numbers), repeats;
    double *floats = calloc(size, sizeof *floats);
    calls_Str *words = calloc(size, sizeof *words);
    for (size_t index = 0; index < size; index++) {
        numbers[index] = index;
        floats[index] = 1.5;
        words[index] = (calls_Str){ "word-123456", 11 };
    }
    Inputs inputs = { { numbers, size }, { memset(malloc(size), 'a', size), size }, { floats, size }, { words, size } };
    for (int call; scanf("%d %" SCNu64, &call, &repeats) == 2; fflush(stdout)) {
        int64_t start = nanoseconds();
        uint64_t checksum = 0;
        for (uint64_t turn = 0; turn < repeats; turn++) {
            checksum += run(call, turn, &inputs);
        }
        printf("%" PRId64 " %" PRIu64 "\n", nanoseconds() - start, checksum);
    }
    return 0;
}
