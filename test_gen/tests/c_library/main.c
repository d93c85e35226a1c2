#include "kinds.h"
#include "shop.h"
#include <assert.h>
#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#define LONG_TEXT "a text that is too long to be short"

static void scalars(void) {
    kinds_TupleBoolI64F64 mixed;
    assert(kinds_mixed((kinds_RecordFlagGru00f6u00dfeInt){ .flag = true, .gru00f6u00dfe = 0.5f, .int_ = 200 }, -300, &mixed) == kinds_OK);
    assert(!mixed._0 && mixed._1 == -100 && mixed._2 == 0.5);

    kinds_Dec amounts[] = { 1, 2, (kinds_Dec)1 << 100 };
    kinds_RecordNextSum wide;
    assert(kinds_wide(1, (kinds_I128)1 << 90, (kinds_ListDec){ amounts, 3 }, &wide) == kinds_OK);
    assert(wide.next == ((kinds_I128)1 << 90) + 1 && wide.sum == amounts[2] + 3);
    assert(kinds_nothing() == kinds_OK);
}

static void *strings(void *unused) {
    for (int round = 0; round < 50; round++) {
        kinds_ListStr words;
        assert(kinds_words(kinds_Str_borrow("skipped  é a_word_that_is_too_long_to_be_short"), &words) == kinds_OK);
        assert(words.len == 3 && words.data[0].len == 0 && !strcmp(words.data[1].data, "é") && words.data[2].len == 35);
        kinds_ListStr_free(&words);
        kinds_ListStr_free(&words);
    }
    return unused;
}

static void compounds(void) {
    kinds_Str text = kinds_Str_borrow(LONG_TEXT);
    kinds_TupleStrU8 pairs[] = { { text, 1 }, { { NULL, 0 }, 2 } };
    kinds_ListTupleStrU8 rows[] = { { pairs, 2 }, { NULL, 0 } };
    kinds_ListListTupleStrU8 made, reversed;
    assert(kinds_ListListTupleStrU8_make(rows, 2, &made) == kinds_OK && made.data[0].data[0]._0.data != text.data);
    assert(kinds_nested(made, &reversed) == kinds_OK);
    assert(made.data[0].data[0]._1 == 1 && reversed.data[0].data[0]._1 == 2 && reversed.data[1].len == 0);
    assert(!strcmp(reversed.data[0].data[1]._0.data, LONG_TEXT));
    kinds_ListListTupleStrU8_free(&made);
    kinds_ListListTupleStrU8_free(&reversed);

    kinds_Four four = { text, text, text, text }, last = { text, text, text, kinds_Str_borrow("last") };
    kinds_ListTwelve twelves;
    assert(kinds_widen(four, four, last, &twelves) == kinds_OK);
    assert(twelves.len == 2 && !strcmp(twelves.data[1].c._3.data, "last") && twelves.data[1].b._3.len == text.len);
    kinds_ListTwelve_free(&twelves);
}

static void failures(void) {
    for (int round = 0; round < 2; round++) {
        kinds_ListStr table, words;
        kinds_ListU64 numbers;
        assert(kinds_table(&table) == kinds_OK);
        assert(kinds_exhaust(UINT64_MAX, &numbers) == kinds_OUT_OF_MEMORY && numbers.data == NULL);
        assert(table.len == 3 && strlen(table.data[2].data) == 60);
        kinds_ListStr_free(&table);

        assert(kinds_words(kinds_Str_borrow("\xFF"), &words) == kinds_INVALID_ARGUMENT);
        assert(!strcmp(kinds_Status_message(), "a string is not UTF-8") && !strcmp(shop_Status_message(), ""));
        assert(kinds_words((kinds_Str){ NULL, 1 }, &words) == kinds_INVALID_ARGUMENT);
        assert(kinds_table(NULL) == kinds_INVALID_ARGUMENT);
    }
}

int main(int argc, char **argv) {
    uint64_t number;
    assert(shop_share(10, 2, &number) == shop_OK && number == 5);
    if (argc > 1 && !strcmp(argv[1], "overflow")) {
        volatile double one = 1, three = 3, third = one / three;
        fesetround(FE_UPWARD);
        assert(kinds_depth(UINT64_MAX, &number) == kinds_STACK_OVERFLOW);
        assert(fegetround() == FE_UPWARD && one / three > third);
        fesetround(FE_TONEAREST);
        puts(kinds_Status_message());
    }
    pthread_t thread;
    assert(pthread_create(&thread, NULL, strings, NULL) == 0);
    strings(NULL);
    assert(pthread_join(thread, NULL) == 0);
    scalars();
    compounds();
    failures();
    return 0;
}
