/* Outflank's C interface: the rules, the players and the exact solver. See docs/c.md.
 *
 * A function that can fail returns an outflank_status, and then leaves its handles as they were. No exception
 * leaves the library. One thread at a time may use a player or a solver, but for the calls that stop it. Any
 * number may read a position. Strings are UTF-8, and the library keeps no pointer that it is given.
 */

#ifndef OUTFLANK_H
#define OUTFLANK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
/* NOLINTBEGIN(modernize-use-using): this is C */

/* ---- Errors ---- */

typedef enum outflank_status {
  OUTFLANK_OK = 0,
  OUTFLANK_BAD_INPUT = 1, /* a wrong move, option, player, file or argument */
  OUTFLANK_STOPPED = 2,   /* the work was stopped before it had an answer */
  OUTFLANK_OUT_OF_MEMORY = 3,
  OUTFLANK_FAILED = 4 /* anything else, such as an outside engine that died */
} outflank_status;

/* One line on the calling thread's latest failure. It lasts until that thread's next one. */
const char* outflank_last_error(void);

/* Such as "0.1.0". */
const char* outflank_version(void);

/* ---- Positions and moves ---- */

/* A square, as row * size + column from a1 at the top left, or OUTFLANK_PASS. A move of Royal Reversi that
 * turns only some of its lines has a bit for each of them above the lowest eight. */
typedef int32_t outflank_move;

enum {
  OUTFLANK_PASS = -1,
  OUTFLANK_EMPTY = -1, /* in place of a seat */
  OUTFLANK_BLACK = 0,  /* any further seats count on from these */
  OUTFLANK_WHITE = 1,
  OUTFLANK_MOVE_NAME_SIZE = 32, /* these two hold any such text, with its final zero */
  OUTFLANK_POSITION_TEXT_SIZE = 260
};

/* A position, with the moves that led to it. The functions that only read one need a valid handle. */
typedef struct outflank_position outflank_position;

/* The start of a game. `game` has a config's game.* keys, such as "size=6" or "variant=royal,players=3";
 * NULL or "" is 8x8 Othello. */
outflank_status outflank_position_new(const char* game, outflank_position** position);
outflank_status outflank_position_copy(const outflank_position* position, outflank_position** copy);
void outflank_position_free(outflank_position* position); /* like every _free, it accepts NULL */

/* Sets up a position of the same game from OBF's board and side, such as "-----OX--XO----- X". That side is
 * to move, even if it can only pass. */
outflank_status outflank_position_set(outflank_position* position, const char* text);

/* Writes that text. */
outflank_status outflank_position_text(const outflank_position* position,
                                       char text[OUTFLANK_POSITION_TEXT_SIZE]);

/* Plays a move, and any passes that are then forced. */
outflank_status outflank_position_play(outflank_position* position, outflank_move move);

/* Takes back the latest disc that was played, with the passes after it. */
outflank_status outflank_position_undo(outflank_position* position);

/* Sets `count` to the number of legal moves, and writes the first `capacity` of them, in rising order of
 * their squares. There are none once the game is over. `moves` may be NULL if `capacity` is 0. */
outflank_status outflank_position_legal_moves(const outflank_position* position, outflank_move* moves,
                                              size_t capacity, size_t* count);

int outflank_position_size(const outflank_position* position); /* squares along a side */
int outflank_position_players(const outflank_position* position);
int outflank_position_to_move(const outflank_position* position); /* a seat */
int outflank_position_is_over(const outflank_position* position);

/* The seat whose disc is on a square. OUTFLANK_EMPTY if there is none, or no such square. */
int outflank_position_owner(const outflank_position* position, int square);

/* A seat's discs, and its lead over its best rival if the game ended here. 0 if there is no such seat. */
int outflank_position_discs(const outflank_position* position, int seat);
int outflank_position_margin(const outflank_position* position, int seat);

/* Between a move on this position's board and its name, such as "f5", "pass" or "e4:n+se". */
outflank_status outflank_move_parse(const outflank_position* position, const char* name, outflank_move* move);
outflank_status outflank_move_name(const outflank_position* position, outflank_move move,
                                   char name[OUTFLANK_MOVE_NAME_SIZE]);

/* ---- Players ---- */

typedef struct outflank_player outflank_player;

/* Limits for one search, on top of the player's own. 0 is no limit. A player that names no limit of its own
 * uses the time that these give it, with its strongest search. */
typedef struct outflank_limits {
  double seconds;           /* for this move */
  double clock_seconds;     /* left for the mover's whole game; the player takes its share */
  double increment_seconds; /* added to that clock after each move */
} outflank_limits;

/* For the side to move. */
typedef struct outflank_analysis {
  outflank_move move; /* OUTFLANK_PASS if there is none to make */
  int32_t exact;      /* whether `discs` is the margin under perfect play */
  double value;       /* from -1 to 1 */
  double discs;       /* the final margin that it expects; NaN if it estimates none */
  int64_t nodes;      /* of an alpha-beta search, or the simulations of a tree search */
  int32_t depth;      /* of an alpha-beta search, or else 0 */
} outflank_analysis;

/* A player as the command line names it, such as "pretrained", "alphabeta:depth=4" or
 * "model:seconds=1,path=runs/quick". `threads` is for one search: 1 is the caller's alone, and 0 is one on
 * each core. */
outflank_status outflank_player_new(const char* text, int threads, outflank_player** player);

/* A model from the bytes of a .safetensors export. `options` are those of "model:", such as "depth=8", or
 * NULL. */
outflank_status outflank_player_from_bytes(const void* bytes, size_t size, const char* options, int threads,
                                           outflank_player** player);
void outflank_player_free(outflank_player* player);

/* Chooses a move. `limits` may be NULL. A player keeps what it has searched for its next search. */
outflank_status outflank_player_search(outflank_player* player, const outflank_position* position,
                                       const outflank_limits* limits, outflank_analysis* analysis);

/* Makes the player forget its searches, and seeds its random choices. */
outflank_status outflank_player_new_game(outflank_player* player, uint64_t seed);

/* Stops the search under way, or else the next one. That search gives its best move so far, or
 * OUTFLANK_STOPPED if it has none, as "perfect" has not. Any thread or signal handler may call this. */
void outflank_player_stop(outflank_player* player);

/* Withdraws a stop that came too late for its search. */
void outflank_player_cancel_stop(outflank_player* player);

/* ---- The exact solver ---- */

typedef struct outflank_solver outflank_solver;

typedef struct outflank_solution {
  outflank_move move; /* a best move; OUTFLANK_PASS if there is none to make */
  int32_t score;      /* the final margin for the side to move; empty squares go to the winner */
  int64_t nodes;
} outflank_solution;

/* What it proves stays in a table of `memory_mb` for later positions. `threads` is as for a player. */
outflank_status outflank_solver_new(int threads, int memory_mb, outflank_solver** solver);
void outflank_solver_free(outflank_solver* solver);

/* For Othello and Reversi. A solve that is stopped gives OUTFLANK_STOPPED. */
outflank_status outflank_solver_solve(outflank_solver* solver, const outflank_position* position,
                                      outflank_solution* solution);

/* As for a player. */
void outflank_solver_stop(outflank_solver* solver);
void outflank_solver_cancel_stop(outflank_solver* solver);

/* NOLINTEND(modernize-use-using) */
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
