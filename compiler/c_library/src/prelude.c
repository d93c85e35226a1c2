/* The runtime's side of a library. platform/host/src/shape.rs and library.rs define all of this. */
#include <stddef.h>
#include <string.h>

typedef struct Shape Shape;
typedef struct { const Shape *shape; size_t c_offset, roc_offset; } Part;
struct Shape {
    enum { SCALAR, STR, LIST, RECORD } kind;
    size_t c_size, roc_size, cell_size;
    _Bool has_slices;
    const Part *parts;
    size_t part_count;
};
typedef void Root(const void *arguments, void *result);
enum { ROC_SLOT_SIZE = 256 };

int roc_library_call(Root *root, const Shape *, const void *arguments, const Shape *, void *result);
int roc_library_copy(const Shape *, const void *value, void *copy);
void roc_library_free(const Shape *, void *value);
const char *roc_library_error(void);
void roc_library_end(void);

__attribute__((destructor)) static void end(void) { roc_library_end(); }
