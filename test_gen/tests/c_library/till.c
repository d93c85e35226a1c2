#include "till.h"
#include <assert.h>
#include <stdio.h>

int main(void) {
    till_Till till;
    till_ListItem items;
    till_TupleU64Bool part;
    assert(till_empty(&till) == till_OK);
    assert(till_sample(&items) == till_OK);
    assert(till_add(till, items, &till) == till_OK);
    assert(till_share(till, 2, &part) == till_OK);
    printf("%s: %d, %d\n", items.data[0].name.data, (int)part._0, part._1);
    till_ListItem_free(&items);
    assert(till_share(till, 0, &part) == till_CRASHED);
    printf("%.12s\n", till_Status_message());
    return 0;
}
