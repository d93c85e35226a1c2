/* The runtime's side of a library. platform/host/src/c_type.rs and library.rs define all of this. */
#include <stddef.h>
#include <string.h>

typedef struct CType CType;
typedef struct { const CType *c_type; size_t c_offset, roc_offset; } Part;
struct CType {
    enum { SCALAR, STR, LIST, RECORD } kind;
    size_t c_size, roc_size, cell_size;
    _Bool has_slices;
    const Part *parts;
    size_t part_count;
};
typedef void Root(const void *arguments, void *result);

int roc_library_call(Root *root, Root *discard, const CType *, const void *arguments, const CType *, void *result);
int roc_library_copy(const CType *, const void *value, void *copy);
void roc_library_free(const CType *, void *value);
const char *roc_library_error(void);
void roc_library_end(void);

__attribute__((destructor)) static void end(void) { roc_library_end(); }
