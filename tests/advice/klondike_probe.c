// Prints the trainer's chance for each exit on standard input. test_trainers.py writes them.

#define main train_by_arguments
#include "../../tools/adviser/klondike.c"
#undef main

int main(int count, char **arguments) {
    train_by_arguments(count, arguments);
    State state;
    while (scanf("%lu %lu %d %d", &state.fixed, &state.heads, &state.turned, &state.recycles) == 4) {
        stock_cards = 0;
        EACH(i, 3) scanf("%lu", &state.offer[i]);
        EACH(i, 24) scanf("%lu", &row[i]), stock_cards |= row[i];
        EACH(i, 52) scanf("%d", &depth[i]);
        View view;
        look_at(&state, &view);
        printf("chance %f\n", chance_of(&view));
    }
}
