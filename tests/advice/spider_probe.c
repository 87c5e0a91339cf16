// Prints the trainer's chance for each position on standard input. test_trainers.py writes them.

#define main train_by_arguments
#include "../../tools/adviser/spider.c"
#undef main

int main(int count, char **arguments) {
    train_by_arguments(count, arguments);
    Node node;
    while (scanf("%d %d", &draws_left, &node.is_draw) == 2) {
        EACH(i, 10) {
            int runs, suit, high, low;
            node.columns[i] = &empty;
            for (scanf("%d", &runs); runs--;) {
                scanf("%d %d %d", &suit, &high, &low);
                node.columns[i] = laid(node.columns[i], suit, high, low);
            }
        }
        printf("chance %f\n", logistic(log_odds_of(&node)));
    }
}
