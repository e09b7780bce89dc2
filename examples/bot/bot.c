/* A bot: it reads a position a line, as OBF's board and side, and answers with its move and its value.
 *   bot [PLAYER] */
#include <outflank.h>
#include <stdio.h>

int main(int argc, char** argv) {
  outflank_position* position = NULL;
  outflank_player* player = NULL;
  outflank_status status = outflank_position_new("size=8", &position);
  if (!status) status = outflank_player_new(argc > 1 ? argv[1] : "pretrained", 1, &player);

  const outflank_limits limits = {.seconds = 0.1};
  char line[1024];
  while (!status && fgets(line, sizeof line, stdin)) {
    outflank_analysis analysis;
    char move[OUTFLANK_MOVE_NAME_SIZE];
    if ((status = outflank_position_set(position, line)) ||
        (status = outflank_player_search(player, position, &limits, &analysis)) ||
        (status = outflank_move_name(position, analysis.move, move)))
      break;
    printf("%s %+.2f\n", move, analysis.value);
    fflush(stdout);
  }

  if (status) fprintf(stderr, "bot: %s\n", outflank_last_error());
  outflank_player_free(player);
  outflank_position_free(position);
  return status ? 1 : 0;
}
