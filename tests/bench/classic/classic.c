/* The textbook answer to exact-time, as a baseline: depth-first search, pruned by distance and parity. */
#include <stdio.h>
#include <stdlib.h>

static char cell[16][16];
static int rows, cols, exit_r, exit_c;

static int walk(int r, int c, int left) {
  if (r < 0 || r >= rows || c < 0 || c >= cols || cell[r][c] == 'X')
    return 0;
  if (cell[r][c] == 'D')
    return left == 0;
  int spare = left - abs(r - exit_r) - abs(c - exit_c);
  if (spare < 0 || spare % 2)
    return 0;
  cell[r][c] = 'X';
  int found = walk(r - 1, c, left - 1) || walk(r + 1, c, left - 1) || walk(r, c - 1, left - 1) ||
              walk(r, c + 1, left - 1);
  cell[r][c] = '.';
  return found;
}

int main(void) {
  /* NOLINTNEXTLINE(cert-err34-c): it reads its input as a contestant would. */
  for (int steps; scanf("%d%d%d", &rows, &cols, &steps) == 3 && rows;) {
    int start_r = 0, start_c = 0, open = 0;
    for (int r = 0; r < rows && scanf("%15s", cell[r]) == 1; r++)
      for (int c = 0; c < cols; c++) {
        open += cell[r][c] != 'X';
        if (cell[r][c] == 'S')
          start_r = r, start_c = c;
        if (cell[r][c] == 'D')
          exit_r = r, exit_c = c;
      }
    puts(steps < open && walk(start_r, start_c, steps) ? "YES" : "NO");
  }
}
