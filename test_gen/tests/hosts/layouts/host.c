// Each struct is written from docs/hosts.md, and the C compiler decides how it is passed.
#include <emmintrin.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { char *data; size_t extra, length; } Str;
typedef struct { void *data; size_t length, extra; } List;

// Every block remembers its alignment, which must be the same when it comes back.
static _Atomic long live, made, bytes_made;
void *roc_alloc(size_t size, size_t alignment) {
    live++, made++, bytes_made += size;
    size_t *block = malloc(32 + size);
    char *start = (char *)block + (alignment == 16 ? 16 : 24);
    ((size_t *)start)[-1] = alignment, ((size_t *)start)[-2] = size;
    return start;
}
void roc_dealloc(void *start, size_t alignment) {
    if (((size_t *)start)[-1] != alignment) abort();
    live--;
    free((char *)start - (alignment == 16 ? 16 : 24));
}
void *roc_realloc(void *start, size_t size, size_t alignment) {
    size_t old = ((size_t *)start)[-2];
    void *moved = memcpy(roc_alloc(size, alignment), start, old < size ? old : size);
    roc_dealloc(start, alignment);
    return moved;
}
void roc_dbg(const char *text, size_t length) { printf("dbg: %.*s\n", (int)length, text); }
void roc_expect_failed(const char *text, size_t length) { fprintf(stderr, "expect: %.*s\n", (int)length, text); }
void roc_crashed(const char *text, size_t length) { printf("crashed: %.*s\n", (int)length, text); exit(3); }

static _Atomic intptr_t *count_of(void *data) { return (_Atomic intptr_t *)data - 1; }
static int was_last(void *data) { return data && *count_of(data) != 0 && --*count_of(data) == 0; }
static void *new_data(size_t header, size_t alignment, size_t size) {
    char *data = (char *)roc_alloc(header + size, alignment) + header;
    *count_of(data) = 1;
    return data;
}

static int is_short(const Str *s) { return (intptr_t)s->length < 0; }
static int length_of(const Str *s) { return is_short(s) ? s->length >> 56 & 0x7f : s->length; }
#define TEXT(s) length_of(&(s)), (is_short(&(s)) ? (const char *)&(s) : (s).data)
static void release_str(Str s) { if (!is_short(&s) && was_last(s.data)) roc_dealloc(s.data - 8, 8); }
static Str heap_str(const char *text) {
    size_t length = strlen(text);
    return (Str){ memcpy(new_data(8, 8, length), text, length), length * 2, length };
}
// The bytes that it does not use are left dirty.
static Str short_str(const char *text) {
    Str s;
    memset(&s, '#', sizeof s);
    memcpy(&s, text, strlen(text));
    ((unsigned char *)&s)[23] = 0x80 | strlen(text);
    return s;
}

void say(Str s) { printf("%.*s\n", TEXT(s)); release_str(s); }
uint64_t allocations(void) { return made; }

// Declared wider than they are, to see that the caller has extended them.
int8_t narrow(int a, int b, int c, int d, int e) { printf("narrow %d %d %d %d %d\n", a, b, c, d, e); return -a * 40; }

typedef struct { uint64_t a, b; } Two;
__int128 crowd(uint64_t a, uint64_t b, uint64_t c, uint64_t d, uint64_t e, Two two, __int128 wide, uint8_t last) {
    printf("crowd %lu %lu %lu %ld %d\n", a + b + c + d + e, two.a, two.b, (long)(wide >> 64), last);
    return wide - 1;
}

typedef struct { double a, b; } Reals;
typedef struct { double x; uint8_t n; } Sample;
Sample floats(double a, double b, double c, double d, double e, double f, double g, Reals two, float h, Sample s) {
    printf("floats %g %g %g %g %g %d\n", a + b + c + d + e + f + g, two.a, two.b, h, s.x, s.n);
    return (Sample){ s.x * 2, s.n + 1 };
}

typedef struct { union { float real; int16_t whole; }; uint8_t tag; } Either;
typedef struct { union { float pair[2]; double single; }; uint8_t tag; } Answer;
Answer either(Either e) {
    if (e.tag == 1) return (Answer){ .pair = { e.real, -e.real }, .tag = 0 };
    return (Answer){ .single = e.tag == 2 ? e.whole : 0.5, .tag = 1 };
}

__m128i lanes(__m128i bytes, __int128 dec) { return _mm_add_epi8(bytes, _mm_set_epi64x((int64_t)dec / 100000000000000000, 1)); }

typedef struct { __int128 wide; uint64_t id; Str body; uint16_t half; uint8_t done; } Mixed;
Mixed mixed(Mixed m) { return (Mixed){ m.wide * 3, m.id + 1, m.body, m.half + 1, !m.done }; }

typedef struct { uint8_t b, padding[2]; uint32_t a; } Packed;
Packed packed(Packed p) { return (Packed){ .b = p.b + 1, .a = p.a + 1 }; }

typedef struct Chain { uint64_t value; struct Chain *next; uint8_t is_link; } Chain;
Chain chain(Chain rest) {
    Chain *next = new_data(16, 8, sizeof(Chain));
    *next = rest;
    return (Chain){ rest.value + rest.next->value, next, 1 };
}

typedef struct Tree { union { Str leaf; struct { struct Tree *left, *right; }; }; uint8_t is_node; } Tree;
uint64_t tree(Tree t) {
    if (!t.is_node) { uint64_t length = length_of(&t.leaf); release_str(t.leaf); return length; }
    uint64_t total = 1000 + tree(*t.left) + tree(*t.right);
    roc_dealloc((char *)t.left - 16, 8), roc_dealloc((char *)t.right - 16, 8);
    return total;
}

// Gives a slice, whose block has more strings to release than it shows.
List words(List given, List units) {
    printf("words %zu %zu\n", given.length, units.length);
    Str *all = new_data(16, 8, (given.length + 3) * sizeof(Str));
    ((size_t *)all)[-2] = given.length + 3;
    all[0] = heap_str("left out"), all[1] = short_str("dirty"), all[2] = heap_str("short, on the heap");
    if (given.data) {
        memcpy(all + 3, given.data, given.length * sizeof(Str));
        roc_dealloc((char *)given.data - 16, 8);
    }
    return (List){ all + 1, given.length + 2, (size_t)all + 1 };
}

typedef struct { Str name; uint8_t age; } Person;
Person *named(Person *person) { person->age++; return person; }

// A name of the runtime's own. It gives back the box from the call before.
void *roc_allocate(void *box) {
    static void *kept;
    void *earlier = kept;
    if (!earlier) ++*count_of(box), earlier = box;
    kept = box;
    return earlier;
}

typedef struct Function {
    void (*call)(void *host, void *result, void *arguments, void *captures, void *reuse, const void **descriptor);
    void (*on_drop)(void *captures, void *host);
    void *on_copy;
    size_t size;
    uint64_t captures[];
} Function;
static void release_function(Function *f) {
    if (was_last(f)) { f->on_drop(f->captures, NULL); roc_dealloc((char *)f - 16, 16); }
}
static void add(void *host, void *result, void *arguments, void *captures, void *reuse, const void **descriptor) {
    *(uint64_t *)result = *(uint64_t *)arguments + *(uint64_t *)captures;
}
static void dropped(void *captures, void *host) { printf("dropped %lu\n", *(uint64_t *)captures); }
Function *apply(Function *f) {
    struct { Str text; uint8_t count; } arguments = { heap_str("ab"), 2 };
    Str result;
    const void *descriptor = NULL;
    f->call(NULL, &result, &arguments, f->captures, NULL, &descriptor);
    release_function(f);
    Function *adder = new_data(16, 16, sizeof(Function) + 8);
    *adder = (Function){ add, dropped, NULL, 8 };
    adder->captures[0] = length_of(&result);
    say(result);
    return adder;
}

typedef struct { float x, y; } Point;
void tour(void);
void *init(uint64_t size), *step(void *model);
Str read_model(void *model, uint64_t index);
Function *greeter(Str greeting);
Str spread(int8_t, uint64_t, uint64_t, uint64_t, uint64_t, Two, __int128, Point, Str, uint16_t);
uint64_t roc_free(uint64_t, uint64_t);
extern const struct { Str name; struct { uint64_t *box; uint8_t is_ok; } next; List sizes; } settings;

static void *model;
static Function *greet;
static Str call_greet(void *reuse) {
    Str name = short_str("you"), result;
    const void *descriptor = NULL;
    greet->call(NULL, &result, &name, greet->captures, reuse, &descriptor);
    return result;
}
static void *serve(void *unused) {
    uintptr_t total = 0;
    for (uint64_t index = 0; index < REQUESTS; index++) {
        ++*count_of(model);
        Str texts[] = { read_model(model, index), call_greet(NULL) };
        for (int i = 0; i < 2; i++) total += length_of(&texts[i]), release_str(texts[i]);
    }
    return (void *)(total / REQUESTS);
}
static void *finish(void *unused) { say(read_model(model, 1)); return NULL; }

int main(int count, char **arguments) {
    tour();
    say(spread(-1, 1, 2, 3, 4, (Two){ 5, 6 }, (__int128)1 << 100, (Point){ 0.5, 1.5 }, heap_str("last"), 65535));
    printf("%.*s %d %lu\n", TEXT(settings.name), ((uint16_t *)settings.sizes.data)[2], *settings.next.box);

    model = init(100000);
    long bytes_before = bytes_made;
    for (int i = 0; i < 10; i++) model = step(model);
    printf("steps allocate %s\n", bytes_made - bytes_before < 100000 ? "little" : "a copy");
    greet = greeter(heap_str("A greeting that is long enough for the heap"));
    // Helgrind does not see that an atomic store publishes a top-level value.
    if (count > 1) ++*count_of(model), release_str(read_model(model, 0));
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, serve, NULL);
    for (int i = 0; i < 4; i++) {
        void *length;
        pthread_join(threads[i], &length);
        printf("thread %lu\n", (uintptr_t)length);
    }
    say(call_greet(greet));

    // The last count of the model frees a long chain, on a small stack.
    pthread_attr_t small;
    pthread_attr_init(&small), pthread_attr_setstacksize(&small, 128 << 10);
    pthread_create(&threads[0], &small, finish, NULL), pthread_join(threads[0], NULL);
    printf("%s blocks are left\n", live < 10 ? "few" : "many");

    printf("%lu\n", roc_free(2, 3));
    roc_free(1, 0);
}
