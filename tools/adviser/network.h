// The network that patience/engines/network.py runs, in floats, and how it learns from its own play.
//
// The including file first defines ROWS, TABLE_ROWS, MAX_PARTS, MAX_PART_ROWS, and:
//   WIDTH        units in the first layer
//   MAX_CHOICES  positions that are learned from at each turn
//   LAMBDA       how far a turn trusts those after the next
//   DECAY        how hard each weight is pulled towards zero

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EACH(i, count) for (int i = 0; i < (count); i++)
#define MIN(a, b) ((a) < (b) ? (a) : (b))

#define SECOND 32       // units in the second layer
#define POOLING 0.125f  // scales the sum of the parts
#define LARGEST 1.98f   // a weight is shipped as a byte, in 64ths
#define MAX_TABLE_ROWS 32
#define MAX_TURNS 256
#define BATCH 256
#define MEMORY (262144 / MAX_CHOICES)
#define CONTRAST 8      // how much more an error counts that is not shared by the rivals

#define LANE_COUNT 16
typedef float Lanes __attribute__((vector_size(64)));
#define LANES(floats) ((Lanes *)(floats))

// A position as the network sees it: rows for each part (a card or a column), and for the table.
typedef struct {
    int part_count, table_count;
    uint8_t sizes[MAX_PARTS];
    uint16_t parts[MAX_PARTS][MAX_PART_ROWS], table[MAX_TABLE_ROWS];
} View;

typedef struct {
    float rows[ROWS][WIDTH], mixing[WIDTH][SECOND], table[TABLE_ROWS][SECOND], output[SECOND];
} __attribute__((aligned(64))) Weights;
#define WEIGHT_COUNT (int)(sizeof(Weights) / sizeof(float))

typedef struct {
    float parts[MAX_PARTS][WIDTH], pooled[WIDTH], second[SECOND];
} __attribute__((aligned(64))) Activity;

// The position that was chosen in play, then any rivals that were passed over.
typedef struct {
    View views[MAX_CHOICES];
    float targets[MAX_CHOICES];  // in play, how much better each rival did at the next turn
    float chance;
    int rival_count, is_trial;  // a trial was chosen at random
} Turn;

static Weights weights, gradient, momentum, spread;
static Turn turns[MAX_TURNS], memory[MEMORY];
static int turn_count;
static uint64_t random_state = 1;

// SplitMix64, which numbered deals do not use.
static uint32_t below(uint32_t limit) {
    uint64_t z = random_state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return ((z ^ z >> 31) >> 32) * limit >> 32;
}

static void shuffle(int *cards, int count) {
    for (int last = count - 1; last > 0; last--) {
        int other = below(last + 1), card = cards[other];
        cards[other] = cards[last], cards[last] = card;
    }
}

static void activate(const uint16_t *rows, int size, float *restrict part) {
    Lanes sum[WIDTH / LANE_COUNT] = {0};
    EACH(row, size)
        EACH(i, WIDTH / LANE_COUNT) sum[i] += LANES(weights.rows[rows[row]])[i];
    EACH(i, WIDTH) part[i] = fmaxf(((float *)sum)[i], 0);
}

static float log_odds(const float *pooled, const uint16_t *table, int size, float *second) {
    Lanes sum[SECOND / LANE_COUNT] = {0};
    EACH(row, WIDTH)
        EACH(i, SECOND / LANE_COUNT) sum[i] += pooled[row] * LANES(weights.mixing[row])[i];
    EACH(i, SECOND / LANE_COUNT) sum[i] *= POOLING;
    EACH(row, size)
        EACH(i, SECOND / LANE_COUNT) sum[i] += LANES(weights.table[table[row]])[i];
    float odds = 0;
    EACH(i, SECOND) odds += (second[i] = fmaxf(((float *)sum)[i], 0)) * weights.output[i];
    return odds;
}

static float logistic(float odds) { return 1 / (1 + expf(-odds)); }

static float forward(const View *view, Activity *activity) {
    memset(activity->pooled, 0, sizeof activity->pooled);
    EACH(part, view->part_count) {
        activate(view->parts[part], view->sizes[part], activity->parts[part]);
        EACH(i, WIDTH) activity->pooled[i] += activity->parts[part][i];
    }
    return logistic(log_odds(activity->pooled, view->table, view->table_count, activity->second));
}

// Adds the gradient of the cross-entropy, if the chance was too high by `error`.
static void backward(const View *view, const Activity *activity, float error) {
    Activity blame;
    EACH(i, SECOND) {
        gradient.output[i] += error * activity->second[i];
        blame.second[i] = activity->second[i] > 0 ? error * weights.output[i] : 0;
    }
    EACH(row, view->table_count)
        EACH(i, SECOND / LANE_COUNT)
            LANES(gradient.table[view->table[row]])[i] += LANES(blame.second)[i];
    EACH(row, WIDTH) {
        float sum = 0;
        EACH(i, SECOND) {
            gradient.mixing[row][i] += POOLING * activity->pooled[row] * blame.second[i];
            sum += POOLING * weights.mixing[row][i] * blame.second[i];
        }
        blame.pooled[row] = sum;
    }
    EACH(part, view->part_count) {
        Lanes passed[WIDTH / LANE_COUNT];
        EACH(i, WIDTH) ((float *)passed)[i] = activity->parts[part][i] > 0 ? blame.pooled[i] : 0;
        EACH(row, view->sizes[part])
            EACH(i, WIDTH / LANE_COUNT)
                LANES(gradient.rows[view->parts[part][row]])[i] += passed[i];
    }
}

// Only the differences between rivals decide a move, so errors in those count for more.
static void study(const Turn *turn) {
    Activity activities[MAX_CHOICES];
    float errors[MAX_CHOICES], shared = 0;
    int count = turn->rival_count + 1;
    EACH(i, count) {
        errors[i] = forward(&turn->views[i], &activities[i]) - turn->targets[i];
        shared += errors[i] / count;
    }
    EACH(i, count)
        backward(&turn->views[i], &activities[i], shared / count + CONTRAST * (errors[i] - shared));
}

// One step of AdamW.
static void descend(float rate) {
    float *weight = (float *)&weights, *slope = (float *)&gradient;
    float *mean = (float *)&momentum, *square = (float *)&spread;
    EACH(i, WEIGHT_COUNT) {
        mean[i] += 0.1f * (slope[i] - mean[i]);
        square[i] += 0.002f * (slope[i] * slope[i] - square[i]);
        float step = mean[i] / (sqrtf(square[i]) + 0.01f) + DECAY * weight[i];
        weight[i] = fminf(fmaxf(weight[i] - rate * step, -LARGEST), LARGEST);
        slope[i] = 0;
    }
}

// TD(lambda): each turn learns from the turns after it, as far as the next random one.
static void learn(float result, float rate) {
    static long remembered;
    float target = result;
    for (int turn = turn_count - 1; turn >= 0; turn--) {
        Turn *kept = &memory[remembered++ % MEMORY];
        *kept = turns[turn];
        EACH(i, MAX_CHOICES) kept->targets[i] += target;
        float trust = turns[turn].is_trial ? 0 : LAMBDA;
        target = trust * target + (1 - trust) * turns[turn].chance;
        if (remembered % BATCH == 0) {
            EACH(i, BATCH) study(&memory[below(MIN(remembered, MEMORY))]);
            descend(rate);
        }
    }
}

static void load(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        EACH(i, WEIGHT_COUNT) ((float *)&weights)[i] = ((int)below(2001) - 1000) * 1.5e-4f;
    } else if (fread(&weights, sizeof weights, 1, file) != 1 || fclose(file)) {
        fprintf(stderr, "%s does not hold this network.\n", path), exit(1);
    }
}

static void save(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(&weights, sizeof weights, 1, file) != 1 || fclose(file))
        perror(path), exit(1);
}

// Plays `games` games with `play`, which fills `turns` and returns the result, and reports each
// tenth. The rate falls to nothing on the way; with a rate of 0 the games only measure the network.
static void train(const char *path, long games, float rate, float (*play)(int is_learning)) {
    load(path);
    long tenth = rate ? games / 10 : games, wins = 0;
    for (long game = 1; game <= games; game++) {
        turn_count = 0;
        float result = play(rate > 0);
        wins += result == 1;
        if (rate) learn(result, rate * fminf(game / 2000.0f, 1.01f - (float)game / games));
        if (game % tenth == 0) {
            printf("%ld games: won %.2f%%\n", game, 100.0 * wins / tenth), fflush(stdout);
            wins = 0;
            if (rate) save(path);
        }
    }
}
