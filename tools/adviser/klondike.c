// Fits a Klondike network by self-play. It mirrors patience/engines/klondike/, whose words it uses.
//
// klondike WEIGHTS GAMES RATE SEED POSITIONS DRAW_SIZE PASSES (0 for no limit)

#define WIDTH 64
#define MAX_PARTS 52
#define MAX_PART_ROWS 43
#define MAX_CHOICES 4
#define LAMBDA 0.7f
#define DECAY 0.06f

enum { HOME, DOWN, UNSEEN, ON_OFFER, NEXT_PASS, WITHIN_REACH, OUT_OF_REACH, HEAD };
enum { SPACES = 28, NO_CARD = 31, STATES = 32, GAPS = 5 };
enum { LATE = 4, GOES_HOME, STUCK, WANTED, STAGES };
enum { GAP_ROW = STATES - 1, STAGE_ROW = GAP_ROW + GAPS - 1, PLACE_ROW = STAGE_ROW + STAGES - 1 };
enum { ROLE_ROWS = PLACE_ROW + 25 };
enum { OWN, TWIN, PARENT, GRANDPARENT, CHILD, LOWER, HIGHER, ROLES };
enum { RANK_ROW = ROLES * ROLE_ROWS, RECYCLE_ROW = RANK_ROW + 13 };
enum { STOCK_GAP_ROW = RECYCLE_ROW + 3, ROWS = STOCK_GAP_ROW + GAPS };
enum { UNSEEN_ROW = 7, STOCK_ROW = UNSEEN_ROW + 22, SPACE_ROW = STOCK_ROW + 25 };
enum { PASS_ROW = SPACE_ROW + 3, TABLE_ROWS = PASS_ROW + 3 };

#include "network.h"

typedef uint64_t Mask;
#define ALL ((1ul << 52) - 1)
#define KINGS (15ul << 48)
#define PAIRS (ALL / 3)
#define COUNT __builtin_popcountl
#define INDEX __builtin_ctzl
#define CARDS_IN(card, mask) for (Mask rest = (mask), card; (card = rest & -rest); rest ^= card)

#define BLUR 0.07f  // more for each rival, so that they are not always the runners-up
#define MAX_POSITIONS 4096
#define MAX_WAYS 256

// `offer[n]` is what can be taken with n recycles still in hand; `turned` is the depth under the
// head that has just been freed, whose next card is not known yet.
typedef struct {
    Mask fixed, heads, offer[3], postponed;
    int recycles, turned;
} State;

static int draw_size, passes, position_limit, is_open;
static Mask suits[4], suit_of[52], row[24], drawn_before[52], stock_cards;
static int depth[52], lower[52], higher[52];
static State states[MAX_POSITIONS + MAX_WAYS], exits[MAX_POSITIONS * 7];
static float chances[MAX_POSITIONS * 7];
static int state_count, exit_count;

static Mask with_twins(Mask mask) { return ((mask | mask >> 1) & PAIRS) * 3; }

static Mask lowest_runs(Mask missing) {
    Mask runs = 0;
    EACH(suit, 4) runs |= ((missing & suits[suit]) - 1) & suits[suit];
    return runs & ~missing;
}

static Mask uncovered(Mask face_up, Mask loose) {
    Mask children = loose << 4 & ALL;
    return with_twins(face_up - (face_up >> 1 & PAIRS) - children + (children >> 1 & PAIRS));
}

static Mask wanted_cards(Mask home) {
    Mask wanted = 0;
    EACH(suit, 4) wanted |= suits[suit] & ~home & -(suits[suit] & ~home);
    return wanted;
}

static Mask safe_cards(Mask home) {
    Mask safe = 0;
    EACH(suit, 4) {
        int other = MIN(COUNT(home & suits[suit ^ 1]), COUNT(home & suits[suit ^ 2]));
        if (COUNT(home & suits[suit]) < MIN(other + 2, COUNT(home & suits[3 - suit]) + 3))
            safe |= suits[suit];
    }
    return safe & wanted_cards(home);
}

// Adds the arrangements to `found`, until it holds `most`, and returns how many it then holds.
static int arrangements(Mask down, Mask parents, Mask home, int spaces, Mask stock, Mask *found,
                        int count, int most) {
    Mask none_for_one = (down | down >> 1) << 4 & ~(parents | parents >> 1);
    Mask one_for_two = (down & down >> 1) << 4 & ~(parents & parents >> 1);
    Mask lacking = (none_for_one | one_for_two) & PAIRS;
    if (!lacking && COUNT(down & KINGS) <= spaces) found[count++] = down;
    CARDS_IN(parent, (lacking & -lacking) * 3 & (home | stock) & ~down) {
        if (count == most) break;
        Mask fetched = parent | (home & suit_of[INDEX(parent)] & -parent);
        count = arrangements(down | fetched, parents | fetched, home, spaces, stock, found, count,
                             most);
    }
    return count;
}

static Mask home_of(Mask fixed) {
    return lowest_runs(is_open ? fixed & ~stock_cards : fixed) & ~fixed;
}

static void set_offer(State *state, int cursor) {
    Mask left[26] = {0}, next_pass = 0;  // counted from 1
    int count = 0;
    EACH(i, 24) left[count + 1] = row[i], count += !!(row[i] & state->fixed);
    Mask this_pass = left[count];
    for (int place = cursor; place <= count; place += draw_size) this_pass |= left[place];
    for (int place = 0; place <= count; place += draw_size) next_pass |= left[place];
    if (!count) state->recycles = 0;
    EACH(left, 3) state->offer[left] = left > state->recycles ? 0 : this_pass | next_pass;
    if (passes) state->offer[state->recycles] = this_pass;
}

static Mask fitting(Mask fit, Mask supply) {
    for (Mask before = 0; fit != before; fit |= with_twins(fit & supply) >> 4) before = fit;
    return fit;
}

// The stock cards that would be on offer if some of these were taken.
static Mask within_reach(const State *state, const Mask *left, int count, Mask taken) {
    Mask reach = state->offer[0];
    int comes_round = !passes || state->recycles, gone = 0, to_go = 0;
    EACH(i, count) {
        to_go = to_go + 1 == draw_size ? 0 : to_go + 1;
        reach |= left[i] & -(Mask)(!!(left[i + 1] & taken) | (comes_round & (to_go <= gone)));
        gone += !!(left[i] & taken);
    }
    return reach;
}

// Frees every seen card that has somewhere to go, round after round, as if none took another's
// place. Fills in each card's stage, and returns the stock cards that came within reach.
static Mask foresee(const State *state, const Mask *left, int count, Mask down, Mask fit,
                    uint8_t *stages) {
    Mask fixed = state->fixed, stock = fixed & stock_cards, reach = state->offer[0];
    Mask home, playable, freed;
    for (int round = 1;; round++) {
        home = lowest_runs(fixed);
        fit = fitting(fit, home & ~down | stock & ~fixed);
        playable = (fit | wanted_cards(home)) & fixed;
        if (!(freed = playable & (reach | state->heads))) break;
        fixed ^= freed;
        CARDS_IN(card, freed) {
            stages[INDEX(card)] = MIN(round, LATE);
            if (card & state->heads && !depth[INDEX(card)]) fit |= KINGS;
        }
        if (freed & stock && !is_open) reach = within_reach(state, left, count, stock & ~fixed);
    }
    CARDS_IN(card, fixed) stages[INDEX(card)] = card & playable ? WANTED : STUCK;
    CARDS_IN(card, down & home) stages[INDEX(card)] = GOES_HOME;
    return reach;
}

// The rows that tell of a card, before its role is added. A gap, stage or place of 0 has none.
typedef struct {
    uint16_t __attribute__((vector_size(8))) rows;
    int count;
} Code;

static Code code_of(int state, int gap, int stage, int place) {
    uint64_t rows = place ? PLACE_ROW + place : 0;
    rows = stage ? rows << 16 | (STAGE_ROW + stage) : rows;
    rows = gap ? rows << 16 | (GAP_ROW + gap) : rows;
    Code code = {.count = 1 + !!gap + !!stage + !!place};
    rows = rows << 16 | state;
    memcpy(&code.rows, &rows, sizeof rows);
    return code;
}

static void look_at(const State *state, View *view) {
    Mask fixed = state->fixed, heads = state->heads, stock = fixed & stock_cards;
    Mask home = home_of(fixed), down = ALL ^ fixed ^ home, left[25] = {0};
    int spaces = 7 - COUNT(heads) - !!state->turned, count = 0;
    arrangements(down, down | heads, home, spaces, 0, &down, 0, 1);
    home &= ~down;
    spaces = MIN(spaces - COUNT(down & KINGS), 2);
    if (spaces < 0) spaces = 0;
    uint8_t stages[52] = {0}, places[52] = {0};
    EACH(i, is_open ? 0 : 24) left[count] = row[i] & fixed, count += !!left[count];
    EACH(i, count) places[INDEX(left[i])] = i + 1;
    Mask fit = uncovered(down | heads, down) >> 4 | (spaces ? KINGS : 0);
    Mask reach = foresee(state, left, count, down, fit, stages);
    fit = fitting(fit, home | state->offer[0] & stock);
    Code codes[64];
    EACH(i, 52) {
        Mask card = 1ul << i;
        int kind = !!(card & down) + UNSEEN * !!(card & fixed) + !!(card & stock) +
                   !!(card & stock & ~state->offer[state->recycles]) +
                   !!(card & stock & ~state->offer[0]) + !!(card & stock & ~reach) +
                   !!(card & heads) * (HEAD - UNSEEN + depth[i]);
        int gap = MIN(COUNT((fixed ^ stock) & suit_of[i] & (card - 1)), GAPS - 1);
        codes[i] = code_of(2 * kind + !!(card & fit), gap, stages[i], places[i]);
    }
    EACH(i, 12) codes[52 + i] = code_of(i < 4 ? SPACES + spaces : NO_CARD, 0, 0, 0);
    view->part_count = 0;
    CARDS_IN(card, ALL ^ home) {
        int i = INDEX(card), pair = i & ~1, size = 0;
        uint16_t *rows = view->parts[view->part_count];
        int child = i < 4 ? 60 : pair - 4;
        int near[] = {i,        i ^ 1, pair + 4,  pair + 5, pair + 8,
                      pair + 9, child, child + 1, lower[i], higher[i]};
        int roles[] = {OWN,         TWIN,  PARENT, PARENT, GRANDPARENT,
                       GRANDPARENT, CHILD, CHILD,  LOWER,  HIGHER};
        EACH(n, 10) {
            Code code = codes[near[n]];
            code.rows += (uint16_t)(roles[n] * ROLE_ROWS);
            memcpy(rows + size, &code.rows, sizeof code.rows);
            size += code.count;
        }
        rows[size++] = RANK_ROW + i / 4;
        rows[size++] = RECYCLE_ROW + state->recycles;
        rows[size++] = STOCK_GAP_ROW + MIN(COUNT(stock & suit_of[i] & (card - 1)), GAPS - 1);
        view->sizes[view->part_count++] = size;
    }
    view->table_count = 5;
    view->table[0] = state->turned;
    view->table[1] = UNSEEN_ROW + COUNT(fixed ^ stock ^ heads);
    view->table[2] = STOCK_ROW + COUNT(stock);
    view->table[3] = SPACE_ROW + spaces;
    view->table[4] = PASS_ROW + state->recycles;
}

// Has no position of this search, with the same fixed cards, made this offer yet?
static int is_new(const State *state) {
    static struct {
        Mask fixed, offer[3];
        long search;
    } seen[1 << 14];
    static long search;
    if (!state_count) search++;
    int slot = state->fixed * 0x9E3779B97F4A7C15 >> 50, is_wider = 0;
    while (seen[slot].search == search && seen[slot].fixed != state->fixed)
        slot = (slot + 1) & 16383;
    if (seen[slot].search != search) {
        memset(&seen[slot], 0, sizeof seen[slot]);
        seen[slot].search = search, seen[slot].fixed = state->fixed, is_wider = 1;
    }
    EACH(left, 3) {
        is_wider |= !!(state->offer[left] & ~seen[slot].offer[left]);
        seen[slot].offer[left] |= state->offer[left];
    }
    return is_wider;
}

static void add(State state, Mask card, Mask taken) {
    state.fixed ^= card | taken;
    state.turned = card & state.heads ? depth[INDEX(card)] : 0;
    state.heads &= ~card;
    if (card & stock_cards) {
        while (!(card & state.offer[state.recycles])) state.recycles--;
        int cursor = 0;
        cursor = COUNT(drawn_before[INDEX(card)] & state.fixed);
        set_offer(&state, cursor);
    }
    for (Mask safe; is_open && (safe = safe_cards(lowest_runs(state.fixed)) & stock_cards);)
        state.fixed ^= safe;
    if (!is_new(&state)) return;
    if (state.turned)
        exits[exit_count++] = state;
    else
        states[state_count++] = state;
}

static int can_free(const State *state, Mask card) {
    Mask home = lowest_runs(state->fixed), down = ALL ^ state->fixed ^ home, found;
    Mask suit = suit_of[INDEX(card)], parents = down | state->heads;
    int spaces = 7 - COUNT(state->heads);
    return arrangements(down | card, parents, home, spaces, 0, &found, 0, 1) ||
           (!(suit & (card - 1) & state->fixed) &&
            arrangements(down, parents & ~card, home & ~suit, spaces, 0, &found, 0, 1));
}

// The least sets of stock cards with which a head can be freed, when any can be had.
static int ways_to_free(const State *state, Mask head, Mask *least) {
    Mask stock = state->fixed & stock_cards, home = home_of(state->fixed ^ head), ways[MAX_WAYS];
    Mask down = ALL ^ state->fixed ^ head ^ home;
    int spaces = 7 - COUNT(state->heads), kept = 0;
    int count =
        arrangements(down, down | (state->heads ^ head), home, spaces, stock, ways, 0, MAX_WAYS);
    EACH(i, count) {
        int is_least = 1;
        EACH(j, count)
            if (!(ways[j] & stock & ~ways[i])) is_least &= i <= j && !(ways[i] & stock & ~ways[j]);
        if (is_least) least[kept++] = ways[i] & stock;
    }
    return kept;
}

static void expand(State state) {
    Mask safe = safe_cards(lowest_runs(state.fixed)) & state.heads, least[MAX_WAYS];
    if (safe) return add(state, safe & -safe, 0);
    // A card that can be turned up for nothing is not turned up later instead.
    Mask heads = state.heads & ~state.postponed;
    CARDS_IN(head, heads) {
        if (depth[INDEX(head)] &&
            (is_open ? ways_to_free(&state, head, least) && !least[0] : can_free(&state, head))) {
            add(state, head, 0);
            state.postponed |= head;
        }
    }
    CARDS_IN(card, (heads | (is_open ? 0 : state.offer[0])) & ~state.postponed) {
        int count = is_open ? ways_to_free(&state, card, least) : can_free(&state, card);
        EACH(way, count)
            if (state_count < MAX_POSITIONS) add(state, card, is_open ? least[way] : 0);
    }
}

// Breadth first, and past the limit only while there is no exit.
static void find_exits(State start) {
    state_count = exit_count = start.postponed = 0;
    add(start, 0, 0);
    for (int next = 0; next < state_count && state_count < MAX_POSITIONS; next++) {
        if (exit_count && next + exit_count >= position_limit) break;
        expand(states[next]);
    }
}

// With every card seen. A search that runs long nearly always has a win in it.
static int can_win(State start) {
    if (is_open) return 1;
    state_count = start.postponed = 0;
    add(start, 0, 0);
    for (int tried = 0; state_count; tried++) {
        State state = states[state_count - 1];
        if (!state.fixed || tried == 1000) return 1;
        int before = state_count;
        expand(state);
        states[before - 1] = states[--state_count];
    }
    return 0;
}

static float chance_of(const View *view) {
    Activity activity;
    return forward(view, &activity);
}

// Finds the exits and their `chances`, and returns the best chance.
static float value_exits(State state) {
    find_exits(state);
    float best = 0;
    EACH(i, exit_count) {
        View view;
        look_at(&exits[i], &view);
        best = fmaxf(best, chances[i] = chance_of(&view));
    }
    return best;
}

// Takes out the best exit, once each chance has been raised at random by up to this share.
static State take_exit(float blur) {
    int best = 0;
    float most = -1;
    EACH(i, exit_count) {
        float chance = chances[i] * (1 + (blur ? blur * below(1024) / 1024 : 0));
        if (chance > most) most = chance, best = i;
    }
    State exit = exits[best];
    exits[best] = exits[--exit_count], chances[best] = chances[exit_count];
    return exit;
}

static State turned_up(State state, Mask card) {
    depth[INDEX(card)] = state.turned - 1;
    if (state.turned == 1 && card & KINGS)
        state.fixed ^= card;
    else
        state.heads |= card;
    state.turned = 0;
    return state;
}

static float play(int is_learning) {
    int deck[52], dealt = 0;
    EACH(i, 52) deck[i] = i;
    shuffle(deck, 52);
    stock_cards = 0;
    for (; dealt < 24; dealt++) {
        drawn_before[deck[dealt]] = stock_cards;
        stock_cards |= row[dealt] = 1ul << deck[dealt];
    }
    State state = {.fixed = ALL, .recycles = passes ? passes - 1 : 0};
    set_offer(&state, 0);
    EACH(column, 7) {
        state.turned = column + 1;
        state = turned_up(state, 1ul << deck[dealt++]);
    }
    float chance = value_exits(state);
    while (dealt < 52 && exit_count) {
        Turn *turn = &turns[turn_count++];
        State choices[MAX_CHOICES];
        int count = is_learning ? MIN(exit_count, MAX_CHOICES) : 1;
        turn->chance = chance, turn->rival_count = count - 1;
        EACH(i, count) choices[i] = take_exit(BLUR * i);
        EACH(i, is_learning * count) look_at(&choices[i], &turn->views[i]);
        // The same card shows after each, so luck plays little part in their differences.
        Mask card = 1ul << deck[dealt++];
        for (int i = count - 1; i >= 0; i--) {
            state = turned_up(choices[i], card);
            turn->targets[i] = chance = dealt < 52 ? value_exits(state) : can_win(state);
        }
        EACH(i, count) turn->targets[i] -= chance;
    }
    return chance == 1 && dealt == 52;
}

int main(int count, char **arguments) {
    if (count != 8) return fputs("See tools/adviser/__main__.py.\n", stderr), 2;
    random_state = atol(arguments[4]), position_limit = atoi(arguments[5]);
    draw_size = atoi(arguments[6]), passes = atoi(arguments[7]);
    is_open = draw_size == 1 && !passes;
    EACH(rank, 13)
        EACH(suit, 4) {
            int is_red = suit == 1 || suit == 2;
            suits[suit] |= 1ul << (4 * rank + 2 * ((rank + 1 + is_red) % 2) + suit / 2);
        }
    EACH(suit, 4)
        CARDS_IN(card, suits[suit]) suit_of[INDEX(card)] = suits[suit];
    EACH(i, 52) lower[i] = i < 4 ? 60 : (i - 4) ^ 2, higher[i] = i < 48 ? (i + 4) ^ 2 : 60;
    train(arguments[1], atol(arguments[2]), atof(arguments[3]), play);
}
