// Fits a Spider network by self-play. It mirrors patience/engines/spider/, whose words it uses.
//
// spider WEIGHTS GAMES RATE SEED POSITIONS SUITS

#define WIDTH 32
#define MAX_PARTS 10
#define MAX_PART_ROWS 36
#define MAX_CHOICES 1
#define LAMBDA 0.6f
#define DECAY 0.01f
#define MOST_RUNS 16

enum { ON_TABLE, ON_FACE_DOWN, ON_OTHER_SUIT, ON_HIGHER, ON_LOWER, LINKS };
enum { DEPTHS = 3, LENGTH_ROW = DEPTHS * LINKS * 13, TOP_ROW = LENGTH_ROW + DEPTHS * 13 };
enum { SHAPE_ROW = TOP_ROW + 14, ROWS = SHAPE_ROW + 6 * 6 };
enum { SUITS_ROW = 12, SPACE_ROW = SUITS_ROW + 8, UNSEEN_ROW = SPACE_ROW + 5 };
enum { MOVES_ROW = UNSEEN_ROW + 12, JOINS_ROW = MOVES_ROW + 5, RANKS_ROW = JOINS_ROW + 4 };
enum { COVER_ROW = RANKS_ROW + 11, DIGGING_ROW = COVER_ROW + 5 };
enum { NEAR_ROW = DIGGING_ROW + 2 * 36, TABLE_ROWS = NEAR_ROW + 2 * 18 };

#include "network.h"

#define COUNT __builtin_popcountl
#define TRIALS_IN_100 1
#define MOST_EXPANDED 1000
#define MAX_NODES 65536
#define STEP 25
#define FAMILIARITY 50
#define REPETITION 300
#define UNFILLED 1000

// A top run and the column below it. A face-down card is a run of rank 0. The masks have 16 bits
// for each suit: the cards face up, the top card, the parent that the top run lacks, and those two
// for every run. `hosts` has the ranks that its runs need, but for those that lie on one.
typedef struct Column {
    struct Column *below;
    int suit, high, low, height, hidden, link, run_costs, effort, cost, has_part, hosts, runs;
    uint64_t key, family, face_up, gives, needs, all_give, all_need;
    float part[WIDTH];
} Column;

typedef struct {
    Column *columns[10];
    int steps, priority, is_draw;
} Node;

static Column empty = {.cost = -465}, arena[4 * MAX_NODES];
static Node nodes[MAX_NODES], *queue[MAX_NODES], *expanded[MOST_EXPANDED], *exits[MAX_NODES];
static int column_count, node_count, queue_size, expanded_count, exit_count;
static int suit_count, position_limit, draws_left;

static uint64_t mixed(uint64_t key) {
    key = (key ^ key >> 29) * 0xBF58476D1CE4E5B9;
    return key ^ key >> 32;
}

// The costs are the solver's, from patience/engines/spider/columns.py.
static Column *laid(Column *below, int suit, int high, int low) {
    Column *column = &arena[column_count++];
    column->below = below, column->suit = suit, column->high = high, column->low = low;
    column->height = below->height + high - low + 1, column->hidden = below->hidden + !high;
    column->link = below == &empty          ? ON_TABLE
                   : !below->high           ? ON_FACE_DOWN
                   : below->low == high + 1 ? ON_OTHER_SUIT
                   : below->low > high      ? ON_HIGHER
                                            : ON_LOWER;
    column->key = mixed(below->key + 1 + (suit << 8 | high << 4 | low));
    column->family = column->link == ON_OTHER_SUIT ? below->family : below->key + high;
    int is_king = high == 13, joins = high - low;
    int costs[] = {is_king ? 16 : -32, 215 + 63 * is_king, 215, 135 + 63 * is_king,
                   135 + 63 * is_king};
    column->run_costs =
        below->run_costs + costs[column->link] + 56 * (joins + 1) - 7 * joins * joins;
    column->effort = below->effort + 29 * is_king + 7 * (column->link >= ON_OTHER_SUIT);
    column->cost = column->run_costs - 345 * 40 / (40 + column->effort);
    column->face_up = below->face_up | (high ? (2ul << high) - (1ul << low) << 16 * suit : 0);
    column->gives = high ? 1ul << low << 16 * suit : 0;
    column->needs = high ? 2ul << high << 16 * suit : 0;
    column->all_give = below->all_give | column->gives;
    column->all_need = below->all_need | column->needs;
    column->hosts = below->hosts | (high && column->link != ON_OTHER_SUIT ? 2 << high : 0);
    column->runs = below->runs + !!high;
    column->has_part = 0;
    return column;
}

static Column *stacked(Column *under, int suit, int high, int low) {
    if (under->low != high + 1 || under->suit != suit) return laid(under, suit, high, low);
    if (under->high == 13 && low == 1) return under->below;
    return laid(under->below, suit, under->high, low);
}

static int rows_of(const Column *column, uint16_t *rows) {
    int size = 0, depth = 0, breaks = 0;
    for (const Column *run = column; run->high && depth < MOST_RUNS; run = run->below, depth++) {
        int level = MIN(depth, DEPTHS - 1);
        rows[size++] = (level * LINKS + run->link) * 13 + run->high - 1;
        rows[size++] = LENGTH_ROW + level * 13 + run->high - run->low;
        breaks += run->link != ON_OTHER_SUIT;
    }
    rows[size++] = TOP_ROW + column->low;
    rows[size++] = SHAPE_ROW + 6 * MIN(column->hidden, 5) + MIN(breaks, 5);
    return size;
}

static int ranks(uint64_t mask) { return (mask | mask >> 16 | mask >> 32 | mask >> 48) & 0xFFFF; }

static int table_rows(const Node *node, uint16_t *rows) {
    uint64_t face_up = 0, gives = 0, needs = 0, stuck = 0, all_give = 0, all_need = 0;
    int cards = 10 * draws_left, spaces = 0, unseen = 0, cover = 9;
    EACH(i, 10) {
        Column *column = node->columns[i];
        face_up |= column->face_up, gives |= column->gives, needs |= column->needs;
        all_give |= column->all_give, all_need |= column->all_need;
        if (column->link != ON_OTHER_SUIT) stuck |= column->needs;
        cards += column->height, spaces += column == &empty, unseen += column->hidden;
    }
    EACH(suit, 4)
        if (COUNT(face_up >> 16 * suit & 0xFFFF) > cover)
            cover = COUNT(face_up >> 16 * suit & 0xFFFF);
    rows[0] = 2 * draws_left + node->is_draw;
    rows[1] = SUITS_ROW + MIN(8 - cards / 13, 7);
    rows[2] = SPACE_ROW + MIN(spaces, 4);
    rows[3] = UNSEEN_ROW + (unseen + 3) / 4;
    // A draw covers every top card, so what could move before it no longer counts.
    rows[4] = MOVES_ROW + (node->is_draw ? 0 : MIN(COUNT(ranks(stuck) & ranks(gives)), 4));
    rows[5] = JOINS_ROW + (node->is_draw ? 0 : MIN(COUNT(needs & gives), 3));
    rows[6] = RANKS_ROW + COUNT(ranks(gives));
    rows[7] = COVER_ROW + cover - 9;
    int size = 8, near = NEAR_ROW + 18 * node->is_draw;
    rows[size++] = near + MIN(COUNT(all_need & gives), 5);
    rows[size++] = near + 6 + MIN(COUNT(needs & all_give), 5);
    rows[size++] = near + 12 + MIN(COUNT(all_need & all_give) / 3, 5);
    EACH(i, 10) {
        Column *column = node->columns[i];
        int lacking = MIN(COUNT(column->hosts & ~ranks(gives)), 2);
        if (column->hosts)
            rows[size++] = DIGGING_ROW + 36 * node->is_draw + 12 * lacking +
                           4 * MIN(column->hidden, 2) + MIN(column->runs - 1, 3);
    }
    return size;
}

static float log_odds_of(const Node *node) {
    Activity activity;
    uint16_t rows[MAX_PART_ROWS];
    memset(activity.pooled, 0, sizeof activity.pooled);
    EACH(i, 10) {
        Column *column = node->columns[i];
        if (!column->has_part) activate(rows, rows_of(column, rows), column->part);
        column->has_part = 1;
        EACH(lane, WIDTH) activity.pooled[lane] += column->part[lane];
    }
    return log_odds(activity.pooled, rows, table_rows(node, rows), activity.second);
}

static void look_at(const Node *node, View *view) {
    view->part_count = 10;
    EACH(i, 10) view->sizes[i] = rows_of(node->columns[i], view->parts[i]);
    view->table_count = table_rows(node, view->table);
}

// A counter for each key, all cleared by a new phase.
static long phase;
static int *counter(uint64_t key) {
    static struct {
        uint64_t key;
        long phase;
        int count;
    } table[4 * MAX_NODES];
    uint32_t slot = mixed(key) % (4 * MAX_NODES);
    while (table[slot].phase == phase && table[slot].key != key)
        slot = (slot + 1) % (4 * MAX_NODES);
    if (table[slot].phase != phase)
        table[slot].phase = phase, table[slot].key = key, table[slot].count = 0;
    return &table[slot].count;
}

static void push(Node *node) {
    int at = queue_size++;
    for (; at && queue[(at - 1) / 2]->priority > node->priority; at = (at - 1) / 2)
        queue[at] = queue[(at - 1) / 2];
    queue[at] = node;
}

static Node *pop(void) {
    Node *first = queue[0], *last = queue[--queue_size];
    int at = 0;
    for (int child; (child = 2 * at + 1) < queue_size; at = child) {
        child += child + 1 < queue_size && queue[child + 1]->priority < queue[child]->priority;
        if (queue[child]->priority >= last->priority) break;
        queue[at] = queue[child];
    }
    queue[at] = last;
    return first;
}

static int spaces_in(const Node *node) {
    int spaces = 0;
    EACH(i, 10) spaces += node->columns[i] == &empty;
    return spaces;
}

static int cards_in(const Node *node) {
    int cards = 0;
    EACH(i, 10) cards += node->columns[i]->height;
    return cards;
}

static int *familiarity(const Node *node) {
    uint64_t family = 1;
    EACH(i, 10) family += node->columns[i]->family;
    return counter(family);
}

// The number of binary digits in how often this pair of columns has been made before.
static int repetition(uint64_t pair) {
    int before = (*counter(pair))++;
    return before ? 32 - __builtin_clz(before) : 0;
}

// `pair` stands for the two columns that the last move made, if there was one.
static void admit(const Node *node, uint64_t pair, int is_exit, int is_filling) {
    uint64_t key = 0;
    int cost = STEP * node->steps;
    EACH(i, 10) key += node->columns[i]->key, cost += node->columns[i]->cost;
    if ((is_exit && is_filling) || node_count == MAX_NODES || (*counter(key))++) return;
    if (is_exit && draws_left && cards_in(node) < 10) return;
    Node *kept = &nodes[node_count++];
    *kept = *node;
    if (is_exit) {
        exits[exit_count++] = kept;
    } else {
        kept->priority = cost + (is_filling ? UNFILLED * spaces_in(node)
                                            : *familiarity(node) + REPETITION * repetition(pair));
        push(kept);
    }
}

// Moves the part of the source's top run that starts at `rank`.
static void try_move(Node node, int source, int target, int rank, int is_filling) {
    Column *from = node.columns[source], *onto = node.columns[target];
    Column *rest =
        rank == from->high ? from->below : laid(from->below, from->suit, from->high, rank + 1);
    node.columns[source] = rest, node.columns[target] = stacked(onto, from->suit, rank, from->low);
    node.steps++;
    int is_exit = (!rest->high && rest != &empty) || node.columns[target]->height <= onto->height;
    admit(&node, 3 * rest->key + node.columns[target]->key + 5, is_exit, is_filling);
}

static void expand(const Node *node, int is_filling) {
    int space = -1, runs = 0;
    EACH(i, 10)
        if (node->columns[9 - i] == &empty) space = 9 - i;
    if (is_filling)
        EACH(i, 10)
            for (Column *run = node->columns[i]; run != &empty; run = run->below) runs++;
    EACH(source, 10) {
        Column *from = node->columns[source];
        if (from == &empty) continue;
        EACH(target, 10) {
            Column *onto = node->columns[target];
            if (onto->low == from->high + 1 || (target == space && from->below != &empty))
                try_move(*node, source, target, from->high, is_filling);
            if (from->low < onto->low && onto->low <= from->high && from->high < onto->high &&
                onto->suit == from->suit)
                try_move(*node, source, target, onto->low - 1, is_filling);
        }
        if (is_filling && runs < 10)
            for (int rank = from->low; rank < from->high; rank++)
                try_move(*node, source, space, rank, 1);
    }
}

static void find_exits(const Node *start) {
    node_count = queue_size = expanded_count = exit_count = 0, phase++;
    admit(start, 5, 0, 0);
    while (queue_size &&
           expanded_count < (exit_count || draws_left ? position_limit : MOST_EXPANDED)) {
        Node *node = expanded[expanded_count++] = pop();
        *familiarity(node) += FAMILIARITY;
        expand(node, 0);
    }
    if (!draws_left) return;
    queue_size = 0, phase++;
    EACH(i, expanded_count) admit(expanded[i], 0, 0, 1);
    for (int tried = 0, draws = 0;
         queue_size && tried < (draws ? position_limit / 4 : MOST_EXPANDED); tried++) {
        Node *node = pop();
        if (spaces_in(node))
            expand(node, 1);
        else
            node->is_draw = 1, exits[exit_count++] = node, draws++;
    }
}

// Copies a column out of the search's memory, which is then used again.
static Column *copied(const Column *column) {
    return column == &empty ? &empty
                            : laid(copied(column->below), column->suit, column->high, column->low);
}

static Node kept(Node node) {
    EACH(round, 2) {
        column_count = round ? 0 : sizeof arena / sizeof *arena - 128;
        EACH(i, 10) node.columns[i] = copied(node.columns[i]);
    }
    return node.steps = node.is_draw = 0, node;
}

static Column *dealt_on(Column *column, int card) {
    return stacked(column, card / 13 % suit_count, card % 13 + 1, card % 13 + 1);
}

static float play(int is_learning) {
    int deck[104], dealt = 0;
    EACH(i, 104) deck[i] = i;
    shuffle(deck, 104);
    Node node = {0};
    column_count = empty.has_part = 0, draws_left = 5;
    EACH(i, 10) node.columns[i] = &empty;
    EACH(i, 54) node.columns[i % 10] = laid(node.columns[i % 10], 0, 0, 0);
    while (cards_in(&node) || draws_left) {
        EACH(i, 10) {
            if (node.is_draw) node.columns[i] = dealt_on(node.columns[i], deck[dealt++]);
            Column *top = node.columns[i];
            if (top != &empty && !top->high) node.columns[i] = dealt_on(top->below, deck[dealt++]);
        }
        draws_left -= node.is_draw;
        node = kept(node);
        if (!cards_in(&node) && !draws_left) break;
        find_exits(&node);
        // A loss earns a little for the cards turned up, so that there is a slope before any win.
        if (!exit_count) return 0.04f * powf(fmaxf(dealt - 60, 0) / 44, 2);
        float best = 0;
        EACH(i, exit_count) {
            float odds = log_odds_of(exits[i]);
            if (!i || odds > best) best = odds, node = *exits[i];
        }
        Turn *turn = &turns[turn_count++];
        turn->chance = logistic(best);
        turn->is_trial = is_learning && below(100) < TRIALS_IN_100;
        if (turn->is_trial) node = *exits[below(exit_count)];
        look_at(&node, &turn->views[0]);
    }
    return 1;
}

int main(int count, char **arguments) {
    if (count != 7) return fputs("See tools/adviser/__main__.py.\n", stderr), 2;
    random_state = atol(arguments[4]), position_limit = MIN(atoi(arguments[5]), MOST_EXPANDED);
    suit_count = atoi(arguments[6]);
    train(arguments[1], atol(arguments[2]), atof(arguments[3]), play);
}
