/* Grids in other alphabets: what each legend makes of a text, and what it refuses. */
#include "core/text/text.h"
#include "tests/support/unit.h"

#include <stdio.h>

typedef struct {
  const char *text;
  maze_legend legend;
  const char *expected; /* the cases in default letters, as in "S./XG@5 SG"; or "code line:column words" */
} reading;

static void describe(const text_cases *list, FILE *out) {
  for (size_t i = 0; i < list->count; i++) {
    const maze *grid = list->cases[i].grid;
    for (int32_t cell = 0; cell < grid->rows * grid->columns; cell++)
      fprintf(out, "%s%c",
              cell % grid->columns ? ""
              : cell               ? "/"
              : i                  ? " "
                                   : "",
              cell_character(grid->cells[cell]));
    if (list->cases[i].time >= 0)
      fprintf(out, "@%d", list->cases[i].time);
  }
}

static void assert_readings(const reading *readings, size_t count) {
  int wrong = 0;
  for (const reading *r = readings; r < readings + count; r++) {
    text_cases list;
    text_error error;
    char got[512] = "";
    FILE *out = fmemopen(got, sizeof got, "w");
    bool read =
        text_read(r->text, strlen(r->text), &(text_options){.time_optional = true, .legend = r->legend},
                  &list, &error) == MAZE_OK;
    if (read)
      describe(&list, out);
    else
      fprintf(out, "%s %zu:%zu ", read_code_name(error.fault.code), error.line, error.column);
    fclose(out);
    text_cases_free(&list);
    bool right =
        read ? strcmp(got, r->expected) == 0
             : strncmp(got, r->expected, strlen(got)) == 0 && strstr(error.detail, r->expected + strlen(got));
    wrong += !right;
    if (!right)
      print_error("%s\ngave %s%s\nand not %s\n", r->text, got, read ? "" : error.detail, r->expected);
  }
  assert_int_equal(wrong, 0);
}

#define ASSERT_READINGS(...)                       \
  static const reading readings[] = {__VA_ARGS__}; \
  assert_readings(readings, sizeof readings / sizeof *readings)
#define CORNERS .start = "0,0", .end = "-1,-1"

TEST(a_field_replaces_its_default) {
  ASSERT_READINGS(
      {"A*\n.B", {.wall = "*", .start = "A", .end = "B"}, "SX/.G"},
      {"SX#\nx?D", {.wall = "#", .other = "floor"}, "S.X/..D"},
      {"S+|\n..D", {.floor = ".", .other = "wall"}, "SXX/..D"}, {"S_x\n_#D", {.floor = "_"}, "S.X/.XD"},
      {"S█·\n··D", {.wall = "█"}, "SX./..D"},
      {"🐭⬛️\n⬜️🧀", {.wall = "⬛", .floor = "⬜️", .start = "🐭", .end = "🧀"}, "SX/.G"},
      {"S…\n#.#D", {.wall = "#"}, "S.../X.XD"}, {"S…\n.D", {.wall = "…"}, "SX/.D"},
      {"S,\n,D", {.wall = ","}, "SX/XD"}, {"P.\n %", {.wall = "%", .start = "P", .end = "."}, "SG/.X"},
      {"S.\n.G", {CORNERS}, "S./.G"}, {"..\n..", {.start = "[1, -2]", .end = "(-2,1)"}, ".G/S."},
      {"S.\n?D", {.wall = "#", .floor = "."}, "bad-character 2:1 Nothing names '?' (1, at [1,0])"},
      {"S.\nAD", {.start = "A"}, "bad-character 1:1 'S'"},
      {"S\x01\n.D", {.wall = "#"}, "bad-character 1:2 U+0001"},
      {"S\xB7\n.D", {.wall = "#"}, "bad-character 1:2 UTF-8"},
      {"..\n.D", {.start = "@"}, "no-start 1:1 with @"},
      {"Sa\n.G", {.keys = "a-z"}, "no-start 1:1 S has another meaning"},
      {"Sa\n.G", {.keys = "a-g"}, "no-treasure 1:1 G has another meaning"},
      {"Sβ\nΓG", {.keys = "α-γ"}, "Sb/CG"},
      {"@.\n@D", {.start = "@"}, "two-starts 2:1 only one cell may be '@'"});
}

TEST(keys_and_doors_are_paired_in_order) {
  ASSERT_READINGS(
      {"y*Y\nbBX", {.start = "*", .end = "X", .keys = "by"}, "bSB/aAG"},
      {"xgs@\nSGX#", {.start = "@", .keys = "a-z", .goal = "keys"}, "xgsS/SGXX"},
      {"S12\n()G", {.keys = "1-2", .doors = "()"}, "Sab/ABG"}, {"Sab\nPQG", {.doors = "PQ"}, "Sab/ABG"},
      {"Sβ\nΒG", {.keys = "αβ"}, "Sb/BG"}, {"S.\nsG", {.start = "S", .end = "G", .keys = "a-z"}, "S./sG"},
      {"Sa\n.G", {.keys = "k"}, "bad-character 1:2 'a'"},
      {"S.\n.G", {.keys = "a-z0"}, "bad-legend 0:0 limit is 26"},
      {"S.\n.G", {.keys = "ab", .doors = "P"}, "bad-legend 0:0 2"}, {"2 2 2\nSa\n.G", {.keys = "a"}, "Sa/.G"},
      {"S.\n.G", {.unlock = "some"}, "bad-legend 0:0 \"any\""});
}

TEST(a_bad_legend_is_refused) {
  ASSERT_READINGS({"S#\n.G", {.wall = "#", .floor = ".#"}, "bad-legend 0:0 '#' is named twice"},
                  {"S#\n.G", {.wall = ""}, "bad-legend 0:0 %23"},
                  {"S#\n.G", {.wall = "\xFF"}, "bad-legend 0:0 printable"},
                  {".#\n.G", {.start = "0,1"}, "bad-legend 1:2 [0,1] is a wall"},
                  {".#\n.G", {.start = "2,0"}, "bad-legend 0:0 not a cell of the 2 x 2"},
                  {".#\n.G", {.start = "-3,99999999999"}, "bad-legend 0:0 not a cell"},
                  {".#\n..", {.start = "0,0", .end = "-2,0"}, "bad-legend 1:1 is the start"});
}

TEST(where_a_space_is_a_cell_rows_stand_as_they_are) {
  ASSERT_READINGS({"\n###\n S\n\n#D\u00A0\n\n", {.wall = "#"}, "XXX/.S./.../XD."},
                  {"S.\n.\n D", {.floor = "."}, "S./.X/XD"},
                  {"# S #\n#   D\n#", {.wall = "#", .separator = "space"}, "XSX/X.D/X.."},
                  {" # S\n . D", {.wall = "#"}, "XS/.D"}, {"S #\n# D", {.floor = " "}, "S.X/X.D"},
                  {"2 3\nS #\n# D", {.wall = "#"}, "S.X/X.D"}, {"\t#S\t\n\t D", {.wall = "#"}, "XS/.D"},
                  {"111\n  1\n1", {.wall = "1", .start = "1,0", .end = "2,2"}, "XXX/S.X/X.G"},
                  {"  A *\n\n  . B", {.wall = "*", .floor = ".", .start = "A", .end = "B"}, "SX/.G"});
}

TEST(cells_may_be_values) {
  ASSERT_READINGS({"0,1\r\n0,0\r\n", {.wall = "1", CORNERS}, "SX/.G"},
                  {"0, 1,\n0, 0,\n,,\n", {.wall = "1", CORNERS}, "SX/.G"},
                  {"\"0\";\"1\"\n\"0\";\"0\"", {.wall = "1", CORNERS}, "SX/.G"},
                  {"0.0 1.000000000000000000e+00\n-0 00", {.wall = "1", .floor = "0", CORNERS}, "SX/.G"},
                  {"  0  -1 10\n 12   1  0", {.wall = "-1,10", .other = "floor", CORNERS}, "SXX/..G"},
                  {"1\t2\t0\n0\t3\t9", {.wall = "[1, 9]", .start = "2", .end = "3"}, "XS./.GX"},
                  {" 012 \n\n 000", {.wall = "1,2", CORNERS}, "SXX/..G"}, {"S;.\n#;D", {0}, "S./XD"},
                  {"S\t\tX\n\n\t\tD", {.floor = " "}, "S.X/.../..D"},
                  {"\tS\t\n\tD\t", {.floor = " "}, ".S/.D"},
                  {"20 30 0\n0 0 -1", {.wall = "-1", .start = "20", .end = "30"}, "SG./..X"},
                  {"S,,#\nx,D", {.wall = "Xx#"}, "S.X/XD."},
                  {"in,wall\nopen,out", {.wall = "wall", .start = "in", .end = "out"}, "SX/.G"},
                  {"S,\",\"\n.,D", {.floor = "."}, "SX/.D"},
                  {"0 1 0\n0 0", {.wall = "1", CORNERS}, "unequal-rows 2:4 Row 1 has 2"},
                  {"010\n00", {.wall = "1", CORNERS}, "unequal-rows 2:3 Row 1 has 2"},
                  {"x1,x1\n0,1\n0,0", {.wall = "1", CORNERS}, "bad-character 1:1 remove any title"},
                  {"sep=;\n0;1\n0;0", {.wall = "1", CORNERS}, "SX/.G"},
                  {"0 1\n0 0", {CORNERS}, "bad-character 1:1 wall"});
}

TEST(what_a_program_prints_around_its_values_is_not_floor) {
  ASSERT_READINGS({"array([[1, 0],\n       [1, 0]])", {.wall = "1", CORNERS}, "bad-character 1:1 brackets"},
                  {"(0, 1)\n(1, 0)", {.wall = "1", CORNERS}, "bad-character 1:1 brackets"},
                  {"0 1 0;\n0 1 0;", {.wall = "1", CORNERS}, "bad-character 1:1 one kind of separator"},
                  {"0,0;1,0\n0,0;0,0", {.wall = "1", CORNERS}, "bad-character 1:1 with a point"},
                  {"\"S.#\",\n\"#.G\",", {.wall = "#"}, "bad-character 1:1 or code"},
                  {"```\nS.\n.G\n```", {0}, "bad-character 1:1 Markdown"},
                  {"S;;\n1;1;\n1;1;G", {0}, "bad-character 1:3 an empty value"},
                  {"0 1\n0 0", {.wall = "1", .start = "0 0", .end = "(1 1)"}, "SX/.G"},
                  {"3\n010\n010\n000", {.wall = "1", CORNERS}, "unequal-rows 2:2 a title or a size"},
                  {"####\n#S\t#\n# G#", {.wall = "#"}, "bad-character 2:3 a tab"},
                  {"0.0\n1.0\n0.0", {.wall = "1", CORNERS}, "S/X/G"});
}

TEST(an_emoji_is_one_cell_whatever_changes_its_look) {
  ASSERT_READINGS({"🏃🏽\u200D♂️🌲\n🟩🏠",
                   {.wall = "🌲", .start = "🏃🏽\u200D♂️", .end = "🏠"},
                   "SX/.G"},
                  {"S🌲\n.G", {0}, "bad-character 1:2 '🌲' (U+1F332)"},
                  {"S\u2028\n.G", {0}, "bad-character 1:2 U+2028"});
}

TEST(a_matrix_is_no_terminator_and_an_empty_value_is_no_blank) {
  ASSERT_READINGS(
      {"0 0 0 1 0\n1 0 0 0 1\n", {0}, "bad-character 1:1 wall"},
      {"0 0 0\n0 0 0\n", {0}, "bad-character 1:1 wall"}, {"000\n000\n", {0}, "bad-character 1:1 wall"},
      {"1 1 0\n0 1 1\n", {0}, "bad-character 1:1 wall"}, {"0 0 0 1 0", {0}, "no-cases 1:1 terminator"},
      {"0 0\n1 2\nSG\n", {0}, "no-cases 1:1 terminator"}, {"S\t\tX\nX\t\tG\n", {0}, "bad-character 1:3 wall"},
      {"\tS\tX\nX\tG\t\n", {0}, "bad-character 1:1 wall"},
      {"S\tX\n\t\nX\tG\n", {0}, "ambiguous 2:1 empty line"},
      {"S   X\nX   G\n", {0}, "bad-character 1:3 wall"}, {" SX\nXG \n", {0}, "bad-character 1:1 wall"},
      {"\tS\t.\n\tX\tG\n", {0}, "S./XG"});
}

TEST(blanks_and_titles_that_hide_no_cell_are_skipped) {
  ASSERT_READINGS(
      {"SX\n  .G", {0}, "SX/.G"}, {"  SX\n  aG", {0}, "SX/aG"}, {"\tSX\n\taG", {0}, "SX/aG"},
      {"SX\n  aG", {0}, "bad-character 1:3 a space"},
      {"** *\n*A B", {.wall = "*", .floor = ".", .start = "A", .end = "B"}, "bad-character 1:3 a space"},
      {"S \tX\na \tG", {0}, "SX/aG"}, {"S  X  X\na  A  G", {0}, "SXX/aAG"},
      {"S  X X\na A  G", {0}, "bad-character 1:2 wall"}, {"S\t\tX\n.\t\tG", {0}, "SX/.G"},
      {"S\t\tX\n.\tG\t", {0}, "bad-character 1:3 wall"}, {"0\n0\n0\n", {0}, ""},
      {"0\n0\n0\n", {.wall = "1", CORNERS}, "S/./G"}, {"type tile\n1 2\nSG\n", {0}, "SG"});
}

TEST(a_drawing_with_digits_is_no_matrix) {
  ASSERT_READINGS({"--S-\n-1-1\n111D", {.wall = "1"}, "..S./.X.X/XXXD"},
                  {"-1-1\n-1-1", {.floor = "-", .start = "0,0", .end = "1,2"}, "SX.X/.XGX"},
                  {"-1\n0\n0", {.wall = "-1", .start = "1,0", .end = "2,0"}, "X/S/G"},
                  {"11S\n   \n11D", {.floor = " "}, "XXS/.../XXD"},
                  {"3 3\n11S\n\n11D", {.wall = "1", .floor = " "}, "XXS/.../XXD"},
                  {"0;0;\n0;;0\n;;", {.floor = " ", .start = "0,2", .end = "-1,-1"}, "XXS/X.X/..G"},
                  {"0 0 0 0\nX S X D\nX X X X", {.wall = "X"}, "..../XSXD/XXXX"},
                  {"000\nXSX\nXDX", {.wall = "X"}, ".../XSX/XDX"});
}

TEST(headers_work_with_any_legend) {
  ASSERT_READINGS(
      {"Sample Input\n2 2 2\n0#\n.1\n1 2\n10\n0 0\n", {.start = "0", .end = "1"}, "SX/.D@2 GS"},
      {"3 2\nS \n\n#D\n1 3 2\nS D\n0 0 0", {.wall = "#"}, "S./../XD S.D@2"},
      {"2 3 3\n0 1 0\n0 0 0\n0 0 0\n", {.wall = "1", CORNERS}, "SX./..D@3"},
      {"2 2\nS,X\n.,G\n0 0\n", {0}, "SX/.G"},
      {"2 2 2*A.B1 2AB0 0", {.wall = "*", .start = "A", .end = "B"}, "XS/.D@2 SG"},
      {"1 3 1\n1 0 1\n2 0 0\n", {.wall = "1", .start = "2", .end = "3"}, "XGX/X.X/S.."},
      {"3 3 4\n2 0 0\n1 1 0\n0 0 3\n", {.wall = "1", .start = "2", .end = "3"}, "S../XX./..D@4"},
      {"0 0 0\n", {.wall = "#"}, ""}, {"2\n3\nS #\n# G", {.wall = "#"}, "S.X/X.G"},
      {"0 1\n# .", {.start = "0", .end = "1"}, "SG/X."},
      {"1\n2 2 2\nS#\n D", {.wall = "#"}, "bad-header 1:1 counts the cases"},
      {"2,2\nS#\n D", {.wall = "#"}, "bad-character 1:2 A comma"},
      {"1 2\nSG\n1 2 SG\n##", {.wall = "#"}, "bad-header 3:5 its own"},
      {"3 3 4\n0 0 0\n0 1 0\n", {.wall = "1", .format = "judge", CORNERS}, "missing-rows 4:1 has 2"},
      {"3 3\nS #\n# G\n0 0\n", {.wall = "#"}, "missing-rows 4:1 has 2"},
      {"1 2\nSG\n##\n", {.wall = "#"}, "extra-rows 3:1 another"},
      {"2 2\nS G\n###\n", {.wall = "#"}, "long-row 2:3 has 3"},
      {"A..B", {.start = "A", .end = "B"}, "one-line-grid 1:1 two lines"});
}

TEST(a_moving_ai_map_needs_only_its_ends) {
#define MAP "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n"
  ASSERT_READINGS({MAP ".GS@\r\nOTW.\r\n", {CORNERS}, "S..X/XXXG"},
                  {MAP ".GS@\r\nOTW.\r\n", {.floor = ".W", .other = "wall", CORNERS}, "SXXX/XX.G"},
                  {MAP ".GS@\r\nOTW.\r\n", {0}, "no-start 5:1 start"},
                  {MAP ".GS@\r\nOT.\r\n", {CORNERS}, "short-row 6:4 has 3"},
                  {MAP "....\r\n", {CORNERS}, "missing-rows 6:1 has 1"},
                  {MAP "....\n....\n....\n", {CORNERS}, "extra-rows 7:1 has 3"},
                  {"type octile\nheight 2\nmap\n..\n..\n", {CORNERS}, "bad-header 3:1 width"});
}

TEST(a_maze_keeps_its_authors_symbols) {
  maze *grid;
  const char *text = "in,-1,k\n7,K,out";
  maze_legend legend = {.wall = "-1", .start = "in", .end = "out", .keys = "k,p", .unlock = "ANY"};
  assert_int_equal(maze_read(MAZE_KEYS_DOORS, text, strlen(text), &legend, &grid, NULL), MAZE_OK);
  const char *expected[] = {"in", "-1", "k", "7", "K", "out"};
  for (int cell = 0; cell < 6; cell++)
    assert_string_equal(grid_symbol(grid, grid->cells[cell]).text, expected[cell]);
  assert_int_equal(grid->unlock, UNLOCK_ANY);
  maze_free(grid);
}

TEST(only_one_symbol_may_be_left_unnamed) {
  ASSERT_READINGS({"S.<\n##D", {.wall = "#"}, "bad-character 1:3 If arrows mark one-way cells"},
                  {"S.O\nO.D", {.wall = "#"}, "bad-character 1:3 If a pair marks a portal"},
                  {"1234\n4321", {.wall = "#", CORNERS}, "bad-character 1:3 If the numbers are costs"},
                  {"S. \n .D", {.wall = "#"}, "bad-character 1:3 other"},
                  {"S+|\n..D", {.floor = "."}, "bad-character 1:3 '+' (1, at [0,1]), '|' (1, at [0,2])"},
                  {"Level 1\n#S  G##", {.wall = "#"}, "bad-character 1:1 and some more"},
                  {"4,2,,\n,M,,\n,M,,", {.wall = "M", .start = "1,0", .end = "1,2"}, "bad-character 1:1 '4'"},
                  {"S.#\n?.D", {.other = "wall"}, "S.X/X.D"}, {"S.#\n? D", {.other = "floor"}, "S.X/..D"},
                  {"A..\n#.B", {.wall = "#", CORNERS}, "S../X.G"},
                  {"S.,\n..D\n...", {.other = "floor"}, "bad-character 1:3 A comma"});
}

TEST(a_door_with_no_key_is_no_door_in_a_maze_with_a_legend) {
  ASSERT_READINGS({"SC\n.G", {0}, "SC/.G"}, {"SC\n.G", {.unlock = "any"}, "SC/.G"},
                  {"SC.\n..G", {.wall = "#"}, "bad-character 1:2 'C'"},
                  {"SCc\n..G", {.wall = "#"}, "SCc/..G"}, {"SC\n.G", {.other = "floor"}, "S./.G"},
                  {"SC\n.G", {.keys = "a-c"}, "SC/.G"});
}

TEST(the_question_does_not_change_what_a_symbol_means) {
  static const char *const texts[] = {"#######\nA  C  B\n#c#####\n#######", "A.c\n..B"};
  for (int i = 0; i < 4; i++) {
    maze *grid;
    maze_error error;
    maze_legend legend = {.wall = "#", .start = "A", .end = "B", .other = i % 2 ? "floor" : NULL};
    if (i > 1)
      legend = (maze_legend){.floor = ".", .start = "A", .end = "B", .other = i % 2 ? "wall" : NULL};
    const char *text = texts[i / 2];
    assert_int_equal(maze_read(MAZE_KEYS_DOORS, text, strlen(text), &legend, &grid, NULL), MAZE_OK);
    assert_true(grid_find(grid, CELL_KEY(2), 0) >= 0);
    maze_free(grid);
    assert_int_equal(maze_read(MAZE_EXACT_TIME, text, strlen(text), &legend, &grid, &error), MAZE_BAD_INPUT);
    assert_string_equal(error.code, "bad-character");
  }
}

TEST(separators_and_quotes_are_as_in_a_spreadsheet) {
  ASSERT_READINGS(
      {"0,0,\n1,0,\n0,0", {.wall = "1", CORNERS}, "S./X./.G"}, {"S,,\n,X,\nX,D,", {.wall = "X"}, "S./.X/XD"},
      {"S,,\n,X,D", {.wall = "X"}, "S../.XD"}, {"sep=|\nS||X\nX||D", {.wall = "X"}, "S.X/X.D"},
      {"S\u00A6X\n.\u00A6D", {.separator = "\u00A6"}, "SX/.D"},
      {"in wall\nopen out", {.wall = "wall", .start = "in", .end = "out", .separator = "space"}, "SX/.G"},
      {"S,\"\"\"\"\n.,D", {.wall = "\""}, "SX/.D"}, {"S,\",\"\n.,D", {.wall = ","}, "SX/.D"},
      {"S,\";\"\n\";\",D", {.floor = ";"}, "S./.D"}, {"S\t\n.D", {.wall = "\t"}, "SX/.D"},
      {"S #\n# D", {.wall = "#", .separator = "none"}, "S.X/X.D"},
      {"S.\n.D", {.separator = "ab"}, "bad-legend 0:0 one character"});
}

TEST(what_reads_as_two_mazes_is_refused) {
  ASSERT_READINGS({"S # #\n    #\n#   G", {.wall = "#"}, "ambiguous 0:0 separator"},
                  {"S # #\n    #\n# # #\n#   G", {.wall = "#"}, "SXX/..X/XXX/X.G"},
                  {"2 2\n0 1\n0 0", {.wall = "1", .other = "floor", CORNERS}, "ambiguous 0:0 format"},
                  {"2 2\n0 1\n0 0", {.wall = "1", .other = "floor", .format = "judge", CORNERS}, "SX/.G"},
                  {"2 2\n0 1\n0 0", {.wall = "1", .other = "floor", .format = "grid", CORNERS}, "S./.X/.G"},
                  {"2 4\nS *#\n#* G", {.wall = "#", .other = "floor"}, "S..X/X..G"},
                  {"0 1\n0 0\n\n0 0\n1 0", {.wall = "1", CORNERS}, "ambiguous 3:1 two mazes"},
                  {"S.\n#.\n\n.#\n.G", {.wall = "#"}, "ambiguous 3:1 two mazes"},
                  {"#S##\n#  #\n####\n\n#G##\n#  #\n####", {.wall = "#"}, "ambiguous 4:1 two mazes"},
                  {"#S#\n# #\n\n# #\n#G#", {.wall = "#"}, "ambiguous 3:1 empty line"},
                  {"S\t\tX\n\nX\t\tX\nX\t\tG", {.wall = "X"}, "ambiguous 2:1 empty line"},
                  {"0 1\n\n0 0\n\n0 0\n\n", {.wall = "1", CORNERS}, "SX/../.G"},
                  {"#S #\n\n## #\n\n#G #", {.wall = "#"}, "XS.X/XX.X/XG.X"},
                  {"S #\n\n##G", {.wall = "#"}, "ambiguous 0:0 name the space"},
                  {"#S \n## \n#G \n", {.wall = "#"}, "ambiguous 0:0 name the space"},
                  {"#S \n## \n#G \n", {.floor = " "}, "XS./XX./XG."},
                  {"S..\n#G", {.wall = "#"}, "unequal-rows 2:3 has 2 cells"});
}

TEST(blanks_around_a_frame_are_not_floor) {
  ASSERT_READINGS({"   \n  #S#G# \n  # # #\n  #####\n  ", {.wall = "#"}, "XSXGX/X.X.X/XXXXX"},
                  {"  # ##\n  #  #\n  ## #", {.floor = " ", .start = "0,1", .end = "-1,2"}, "XSXX/X..X/XXGX"},
                  {",,,\n,X,S,X\n,X,,G\n,X,X,X", {.wall = "X"}, "XSX/X.G/XXX"},
                  {"  S.# \n  #.G", {.wall = "#"}, "S.X/X.G"});
}

TEST(short_rows_do_not_make_a_small_text_large) {
  ASSERT_READINGS({"1 4194304\nSG\n", {.wall = "#"}, "short-row 2:1 the header says 4194304"},
                  {"1 4194304\nSG\n", {.floor = " "}, "short-row 2:1 Write them out"},
                  {"1 9\nSG\n", {.floor = " "}, "SG......."});
}

TEST(after_the_keys_comes_the_end_that_is_given) {
  static const struct {
    const char *start, *end;
    int32_t steps;
  } walks[] = {{NULL, NULL, 4},   {NULL, "G", 10},  {NULL, "S", 8},
               {"0,2", "0,2", 8}, {NULL, "0,1", 9}, {NULL, "b", 6}};
  for (size_t i = 0; i < sizeof walks / sizeof *walks; i++) {
    maze *grid;
    maze_best best;
    maze_legend legend = {.start = walks[i].start, .end = walks[i].end, .goal = "keys", .other = "floor"};
    assert_int_equal(maze_read(MAZE_KEYS_DOORS, "G.S.b.a", 7, &legend, &grid, NULL), MAZE_OK);
    assert_int_equal(maze_find(grid, MAZE_SHORTEST, false, NULL, &best), MAZE_OK);
    assert_int_equal(best.steps, walks[i].steps);
    maze_free(grid);
  }
  ASSERT_READINGS({"S.\n.G", {.goal = "keys"}, "no-keys 1:1 has none"},
                  {"Sa\na.", {.goal = "keys", .keys = "a", .end = "a"}, "bad-legend 0:0 occurs 2 times"},
                  {"Sa\n..", {.goal = "keys", .end = "E"}, "no-treasure 1:1 with E"});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_field_replaces_its_default),
      cmocka_unit_test(keys_and_doors_are_paired_in_order),
      cmocka_unit_test(a_bad_legend_is_refused),
      cmocka_unit_test(where_a_space_is_a_cell_rows_stand_as_they_are),
      cmocka_unit_test(cells_may_be_values),
      cmocka_unit_test(what_a_program_prints_around_its_values_is_not_floor),
      cmocka_unit_test(an_emoji_is_one_cell_whatever_changes_its_look),
      cmocka_unit_test(a_matrix_is_no_terminator_and_an_empty_value_is_no_blank),
      cmocka_unit_test(blanks_and_titles_that_hide_no_cell_are_skipped),
      cmocka_unit_test(a_drawing_with_digits_is_no_matrix),
      cmocka_unit_test(headers_work_with_any_legend),
      cmocka_unit_test(a_moving_ai_map_needs_only_its_ends),
      cmocka_unit_test(a_maze_keeps_its_authors_symbols),
      cmocka_unit_test(only_one_symbol_may_be_left_unnamed),
      cmocka_unit_test(a_door_with_no_key_is_no_door_in_a_maze_with_a_legend),
      cmocka_unit_test(the_question_does_not_change_what_a_symbol_means),
      cmocka_unit_test(separators_and_quotes_are_as_in_a_spreadsheet),
      cmocka_unit_test(what_reads_as_two_mazes_is_refused),
      cmocka_unit_test(blanks_around_a_frame_are_not_floor),
      cmocka_unit_test(short_rows_do_not_make_a_small_text_large),
      cmocka_unit_test(after_the_keys_comes_the_end_that_is_given),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
