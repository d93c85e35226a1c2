// The host of the zlib platform: it owns `main`, memory and all effects. docs/hosts.md explains the layouts.
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct { char *data; size_t extra, length; } Str;
typedef struct { void *data; size_t length, extra; } List;

// What every host defines.

// A handle is a `Box(U64)` in memory of our own, so that `roc_dealloc` can tell it from any other block.
typedef struct { _Atomic intptr_t count; gzFile file; } Handle;
enum { MOST_OPEN = 64 };
static Handle handles[MOST_OPEN];

static void *granted(void *block) {
    if (!block) { fputs("out of memory\n", stderr); exit(1); }
    return block;
}

// Roc asks for an alignment of at most 16, which `malloc` gives.
void *roc_alloc(size_t size, size_t alignment) { return granted(malloc(size)); }
void *roc_realloc(void *block, size_t size, size_t alignment) { return granted(realloc(block, size)); }

void roc_dealloc(void *block, size_t alignment) {
    if ((uintptr_t)block - (uintptr_t)handles >= sizeof handles) { free(block); return; }
    Handle *handle = block;
    if (gzclose(handle->file) != Z_OK) { fputs("a file could not be finished\n", stderr); exit(1); }
    handle->file = NULL;
}

void roc_dbg(const char *text, size_t length) { fprintf(stderr, "[dbg] %.*s\n", (int)length, text); }
void roc_expect_failed(const char *text, size_t length) { fprintf(stderr, "expect failed: %.*s\n", (int)length, text); }
void roc_crashed(const char *text, size_t length) { fprintf(stderr, "crash: %.*s\n", (int)length, text); exit(1); }

// Roc's values.

// The data of a new block with a count of one. The header is 16 bytes if the data holds references, and else 8.
static void *new_data(size_t header, size_t size) {
    intptr_t *data = (intptr_t *)((char *)roc_alloc(header + size, 8) + header);
    data[-1] = 1;
    return data;
}

// For a block that holds no references.
static void release(void *data) {
    if (!data) return;
    _Atomic intptr_t *count = (_Atomic intptr_t *)data - 1;
    if (*count != 0 && --*count == 0) roc_dealloc(count, 8);
}

// An odd `extra` marks a slice, and says where its block's data starts.
static void *block_of(void *data, size_t extra) { return extra & 1 ? (void *)(extra - 1) : data; }

static bool is_short(const Str *text) { return (intptr_t)text->length < 0; }
static size_t length_of(const Str *text) { return is_short(text) ? text->length >> 56 & 0x7f : text->length; }
static const char *bytes_of(const Str *text) { return is_short(text) ? (const char *)text : text->data; }
static void release_str(Str text) { if (!is_short(&text)) release(block_of(text.data, text.extra)); }

// The hosted functions. Each owns its arguments. In a `Try`, the tag follows the payload, and `Ok` is 1.

void host_line(Str text) {
    fwrite(bytes_of(&text), 1, length_of(&text), stdout);
    putchar('\n');
    release_str(text);
}

typedef struct { List bytes; bool is_ok; } Compressed;

Compressed host_compress(List bytes, uint8_t level) {
    uLongf capacity = compressBound(bytes.length), length = capacity;
    void *data = new_data(8, capacity);
    bool is_ok = compress2(data, &length, bytes.data, bytes.length, level) == Z_OK;
    release(block_of(bytes.data, bytes.extra));
    if (!is_ok) release(data);
    return (Compressed){ { data, length, 2 * capacity }, is_ok };
}

typedef struct { gzFile *file; bool is_ok; } Created;

Created host_create(Str path) {
    Handle *handle = handles;
    while (handle < handles + MOST_OPEN && handle->file) handle++;
    char *name = granted(strndup(bytes_of(&path), length_of(&path)));
    bool is_ok = handle < handles + MOST_OPEN && strlen(name) == length_of(&path) && (handle->file = gzopen(name, "wb"));
    free(name);
    release_str(path);
    if (!is_ok) return (Created){ NULL, false };
    handle->count = 1;
    return (Created){ &handle->file, true };
}

bool host_write(gzFile *file, Str text) {
    bool is_whole = gzfwrite(bytes_of(&text), 1, length_of(&text), *file) == length_of(&text);
    release_str(text);
    release(file);
    return is_whole;
}

// What the platform provides.

int32_t app_main(List arguments);

// A `Str` must be UTF-8, and this host takes only the part of that which is easy to check.
static Str ascii(const char *text) {
    size_t length = strlen(text);
    for (size_t index = 0; index < length; index++)
        if (text[index] & 0x80) { fprintf(stderr, "not ASCII: %s\n", text); exit(1); }
    return (Str){ memcpy(new_data(8, length), text, length), 2 * length, length };
}

int main(int count, char **words) {
    size_t length = count - 1;
    Str *arguments = new_data(16, length * sizeof(Str));
    for (size_t index = 0; index < length; index++) arguments[index] = ascii(words[index + 1]);
    return app_main((List){ arguments, length, 2 * length });
}
