/* Calls the functions of Shop.roc. In this folder:
 *
 *     roc build --lib Shop.roc --output libshop.a
 *     cc main.c libshop.a -lm -o till && ./till
 */
#include "shop.h"
#include <inttypes.h>
#include <stdio.h>

static void split_bill(uint64_t cents, uint64_t people) {
    uint64_t each;
    if (shop_share(cents, people, &each) == shop_OK) {
        printf("%" PRIu64 " people pay %" PRIu64 " each\n", people, each);
    } else {
        printf("%s\n", shop_Status_message());
    }
}

int main(void) {
    shop_Item items[] = {
        { .name = shop_Str_borrow("tea"), .cents = 250, .quantity = 2 },
        { .name = shop_Str_borrow("soup"), .cents = 600, .quantity = 0 },
        { .name = shop_Str_borrow("a slice of lemon drizzle cake"), .cents = 375, .quantity = 1 },
    };
    shop_Receipt receipt;
    if (shop_receipt((shop_ListItem){ items, 3 }, &receipt) != shop_OK) {
        fprintf(stderr, "%s\n", shop_Status_message());
        return 1;
    }
    for (size_t index = 0; index < receipt.lines.len; index++) {
        printf("%s\n", receipt.lines.data[index].data);
    }

    /* A crash in Roc comes back as a status, and the library goes on working. */
    split_bill(receipt.total_cents, 0);
    split_bill(receipt.total_cents, 2);

    shop_Receipt_free(&receipt);
    return 0;
}
